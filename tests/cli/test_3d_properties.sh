#!/bin/sh
# Two properties of three dimensions, on seeded rows: with every z equal to 0 the answers are those
# of the plane, and turning the axes round turns the answers with them. The rows are small integers,
# so that many of them touch, graze, or start on the wall.
# shellcheck source=tests/cli/lib.sh
. "$ROOT/tests/cli/lib.sh"

# rows HEADER: 1500 rows from a Lehmer generator, which every awk computes alike.
rows() {
    awk -v header="$1" 'BEGIN {
        print header
        count = split(header, names, ",")
        for (seed = row = 1; row <= 1500; row++) {
            for (i = 1; i <= count; i++) {
                seed = seed * 16807 % 2147483647
                value = names[i] == "r" ? seed % 4 : seed % 9 - 4
                printf "%d%s", value, i < count ? "," : "\n"
            }
        }
    }'
}

# agree FIRST SECOND: two commands print the same, and it is not the same for every row.
agree() {
    eval "$1" >first.txt 2>/dev/null
    eval "$2" >second.txt 2>/dev/null
    holds "test \$(sort -u first.txt | wc -l) -gt 10 && diff first.txt second.txt | head -n 4 # $2"
}

rows x,y,r,vx,vy,nx,ny >flat.csv
sed '1s/$/,z,vz,nz/; 2,$s/$/,0,0,0/' flat.csv >level.csv

# level COMMAND WALL WALL_IN_3D OPTIONS
level() {
    agree "carom $1 $2 $4 flat.csv" "carom $1 $3 $4 level.csv"
}

bounce=nearest_x,nearest_y,normal_x,normal_y,out_x,out_y,out_vx,out_vy,bounced,speed_out,impulse
bounce=state,$bounce,energy_lost

# level_walls WALL WALL_IN_3D OPTIONS
level_walls() {
    for rules in '' '-e 0.5 --friction 0.25' '--tolerance 0.5 --wall-mass 2'; do
        level contact "$1" "$2" "$3 $rules -f gap,distance,$bounce"
        level contact "$1" "$2" "$3 $rules --sweep 2 -f time,$bounce"
    done
    level contact "$1 --wall-velocity 1,0" "$2 --wall-velocity 1,0,0" "$3 --sweep 2 -f time,$bounce"
    level distance "$1" "$2" "$3 --symbolic -f distance,nearest_x,nearest_y"
}

for extent in line ray segment; do
    level_walls "--$extent -2,-1 2,1" "--$extent -2,-1,0 2,1,0"
    level distance "--$extent -2,-1 2,1" "--$extent -2,-1,0 2,1,0" '-f t,along'
done
level_walls '--segment -2,0 2,0' '--segment -2,0,0 2,0,0'
for sides in '' --signed; do
    level_walls '--to 1,0' '--to 1,0,0' "$sides"
    level_walls 3x+4y=2 '--plane 3x+4y=2' "$sides"
    level_walls y=x '--plane y=x' "$sides"
    level_walls '--circle 1,0 4' '--sphere 1,0,0 4' "$sides"
    level_walls '--circle 0.01,0.1 2' '--sphere 0.01,0.1,0 2' "$sides"
done
level distance 3x+4y=2 '--plane 3x+4y=2' -s
level reflect '' --3d '-e 0.5 --friction 0.2 -f out_vx,out_vy,speed_out,angle_in,angle_out,impulse'
level distance --from-previous '--from-previous --3d' '-f distance,along'

# The same rows under turned names are the scene with x, y and z moved to y, z and x. The walls here
# miss the grid, since a centre that is exactly on one gets its normal by a convention.
rows x,y,z,r,vx,vy,vz >scene.csv
rows y,z,x,r,vy,vz,vx >turned.csv

# turned WALL TURNED_WALL
turned() {
    for rules in '-f gap' '--sweep 2 -f time'; do
        rules="-e 0.5 --friction 0.25 --wall-mass 2 $rules,state,impulse"
        agree "carom contact $1 scene.csv $rules,normal_x,out_y,out_vz,out_wall_vx,nearest_z" \
            "carom contact $2 turned.csv $rules,normal_y,out_z,out_vx,out_wall_vy,nearest_x"
    done
}

turned '--segment -2,0.5,1 2,1.5,-1' '--segment 1,-2,0.5 -1,2,1.5'
turned '--ray -2,0.5,1 2,1.5,-1' '--ray 1,-2,0.5 -1,2,1.5'
turned '--sphere 0.5,0,1 2.25' '--sphere 1,0.5,0 2.25'
turned 'x+2y-3z=0.5' 'y+2z-3x=0.5'

# The box, with the first 60 balls.
for name in flat level scene turned; do
    head -n 61 $name.csv >few_$name.csv
done
common=t,bounces,speed,speed_in,energy,peak,path
for rules in '--dt 0.25' '--exact -e 0.5' '--exact --events' '--events -e 0.5'; do
    for g in 0 1; do
        box="bounce-box $rules -n 6 -p 6"
        agree "carom $box --box 15,16 --origin -7,-8 --gravity $g,-3 few_flat.csv -f $common,x,vy,hit" \
            "carom $box --box 15,16,17 --origin -7,-8,-9 --gravity $g,-3,0 few_level.csv -f $common,x,vy,hit"
        agree "carom $box --box 15,16,17 --origin -7,-8,-9 --gravity $g,-3,0 few_scene.csv -f $common,x,vy,in_vy,z" \
            "carom $box --box 17,15,16 --origin -9,-7,-8 --gravity 0,$g,-3 few_turned.csv -f $common,y,vz,in_vz,x"
    done
done
