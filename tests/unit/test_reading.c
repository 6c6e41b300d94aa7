// Rows come out the same however the bytes are split into reads.
#include "scenes.h"

#include "../support/transcript.h"

#define SAMPLE(input, rows)                                                                        \
    { {input, sizeof(input) - 1}, rows }

static const struct {
    Text input;
    const char *rows; // "LINE: x y" for each
} samples[] = {
    SAMPLE("x,y\r\n1,2\r\n\r\n#\"\r\n3,4", "2: 1 2\n5: 3 4\n"),
    SAMPLE("y\tx\r1\t2\r3\t4\r", "2: 2 1\n3: 4 3\n"),
    SAMPLE("\xef\xbb\xbfid,x,y\n\"a\r\n\"\"b,\",1,2\n5\" nail,3,4\n", "2: 1 2\n4: 3 4\n"),
    SAMPLE("\xff\xfe"
           "1\0,\0"
           "2\0\r\0\n\0\x12\x22"
           "3\0,\0"
           "4\0",
           "1: 1 2\n2: -3 4\n"),
    SAMPLE("\xfe\xff\0#\xd8\x3d\xde\x00\0\n\0"
           "1\0 \0"
           "2",
           "2: 1 2\n"),
    SAMPLE("sep=;\nx;y\n1.234,5;2\n;\n", "3: 1234.5 2\n"),
    SAMPLE("[\n {\"x\": 1,\n  \"s\": \"}\\\"\\\\\", \"y\": 2},\n {\"y\": \"4\", \"n\": [{}], "
           "\"x\": 3}\n]",
           "2: 1 2\n4: 3 4\n"),
    SAMPLE(" [1,2] [3,4]\n[[5,6],\n[7,8]]", "1: 1 2\n1: 3 4\n2: 5 6\n3: 7 8\n"),
    SAMPLE("x,y\r\r\n1,2\r\r\n\r\r\n3,4\r\r5,6\r\r", "2: 1 2\n4: 3 4\n6: 5 6\n"),
    SAMPLE("[1,2]\r\r\n[3,4]\r\r\n", "1: 1 2\n2: 3 4\n"),
    SAMPLE("id,s,x,y\n#N/A,\"a\nb\",1,2\n#N/Ab,\"\n#REF!,,3,4", "2: 1 2\n5: 3 4\n"),
    SAMPLE("# y [m]  x [m]\n1 2\n", "2: 2 1\n"),
    SAMPLE("x,y\r\n1,2\r\n3,4\r\n5,6\n7,8\r\n9,0\r1,2\r\n#\r\n3,4\r\r\n5,6\r\n",
           "2: 1 2\n3: 3 4\n4: 5 6\n5: 7 8\n6: 9 0\n7: 1 2\n9: 3 4\n10: 5 6\n"),
    SAMPLE("x;s;y\n1,5;a;2\n-0,25;\"b;c\";,5\n1234567,125;\"\"\";\";3\n",
           "2: 1.5 2\n3: -0.25 0.5\n4: 1234567.125 3\n"),
    SAMPLE("{\"x\":1,\"s\":\"a\",\"y\":2}\n{\"x\": 3, \"s\": \"}]|\", \"y\": "
           "4}{\"y\":5,\"s\":0,\"x\":6}\n"
           "{\"y\":7,\"s\":\"\\\"}\",\"x\":8e1}\n{\"y\":1,\"s\":[2],\"x\":3}         ",
           "1: 1 2\n2: 3 4\n2: 6 5\n3: 80 7\n4: 3 1\n"),
    SAMPLE("s,x,y\n\"a\nb\"  ,1,2\n\"c\n\"\"\",3,4\n", "2: 1 2\n4: 3 4\n"),
    SAMPLE("s,x,y\r\na,0,0\r\n\"5,1,2\r\nb,3,4\r\n\"c\" d,5,6\r\n",
           "2: 0 0\n3: a quote is not closed, in '\"5,1,2'; quote the whole cell, and "
           "double any quotes inside it\n4: 3 4\n5: 5 6\n"),
    SAMPLE("\x1e[1,2]\n\x1e[\"a\x1e[3,4]\n", "1: 1 2\n2: not valid JSON: a string has no closing "
                                             "quote, in '[\"a'; correct or remove the row\n"
                                             "2: 3 4\n"),
    SAMPLE("(1, 2)\n3 4\n5,6\n", "1: 1 2\n2: 3 4\n3: 5 6\n"),
};

static void every_size_of_read_gives_the_same_rows(void **state) {
    (void)state;
    const ColumnRequest request = {.inputs = {{INPUT_POINT}, 1, INPUT_BIT(INPUT_POINT)},
                                   .option = "--columns"};
    for (size_t i = 0; i < sizeof samples / sizeof samples[0]; i++) {
        for (size_t size = 1; size <= samples[i].input.length; size++) {
            Buffer out = {0};
            transcribe(scene_test_scratch(), samples[i].input, &request, size, false, &out);
            buffer_add_char(&out, '\0');
            assert_string_equal(out.data, samples[i].rows);
            buffer_free(&out);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_size_of_read_gives_the_same_rows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
