// There is no reader thread, writer thread or queue. Every worker runs the same loop:
//   1. Lock the reader, take a batch of rows, and draw a ticket, which is the batch's number.
//   2. Answer the batch into a private buffer, holding no lock.
//   3. Wait until the output is serving that ticket, as in a ticket lock, and write the buffer.
// A worker holds one batch at a time, which bounds the memory in use.
#include "stream/stream.h"

#include "base/console.h"
#include "base/memory.h"
#include "input/table/notes.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

size_t cores_in_quota(const char *path, size_t cores) {
    char line[64] = "";
    FILE *file = fopen(path, "r");
    if (file != NULL) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    char *rest = NULL;
    const long time = strtol(line, &rest, 10);
    const long period = strtol(rest, NULL, 10);
    const size_t quota = time > 0 && period > 0 ? (size_t)((time - 1) / period + 1) : cores;
    return quota < cores ? quota : cores;
}

// The number of processors that this process may run on, within any quota. It is at least one.
static size_t cores_available(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        count = CPU_COUNT(&allowed);
    }
#endif
    return cores_in_quota("/sys/fs/cgroup/cpu.max", count > 1 ? (size_t)count : 1);
}

// The progress line

typedef struct {
    double started; // in seconds; zero until the first update
    double next_at; // the time at which to redraw
    bool is_showing;
} Progress;

static const double progress_delay = 1; // seconds
static const double progress_interval = 0.2;

// Shows how far a long run has come, if standard error is a terminal and standard output is not.
// `fraction` is from 0 to 1, or negative if the size of the input is unknown.
static void progress_update(Progress *progress, uint64_t rows, double fraction) {
    const double now = seconds_now();
    if (progress->started == 0) {
        progress->started = now;
        progress->next_at = now + progress_delay;
    }
    if (now < progress->next_at) {
        return;
    }
    if (!isatty(STDERR_FILENO) || isatty(STDOUT_FILENO)) {
        progress->next_at = INFINITY;
        return;
    }
    char percent[16] = "";
    if (fraction >= 0) {
        snprintf(percent, sizeof percent, ", %d%%", fraction < 1 ? (int)(fraction * 100) : 100);
    }
    fprintf(stderr, "\rcarom: %" PRIu64 " rows in %d s%s\033[K", rows,
            (int)(now - progress->started), percent);
    progress->is_showing = true;
    progress->next_at = now + progress_interval;
}

static void progress_clear(Progress *progress) {
    if (progress->is_showing) {
        fputs("\r\033[K", stderr);
        progress->is_showing = false;
    }
}

// Putting the output in order

enum { MAX_MESSAGES = 10 }; // later bad rows are only counted

// A message for standard error, and where it belongs among the records.
typedef struct {
    size_t output_offset;  // it follows this many bytes of the worker's output
    Error error;           // of a bad row
    uint64_t skipped_line; // if not zero, it is instead about a comment that looks like a row
} Message;

// What a worker hands over together with its output.
typedef struct {
    uint64_t ticket;      // the number of its batch, from 0
    uint64_t records;     // in the output
    double fraction_read; // of the input, up to the end of this batch; negative if unknown
    uint64_t bad_rows;
    Message messages[MAX_MESSAGES + 1]; // for the first bad rows, and for one comment
    size_t message_count;
    bool is_fatal;        // `fatal` stops the run
    bool is_read_failure; // and comes from the reader
    Error fatal;
} BatchReport;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t turn_changed;
    uint64_t serving;    // the ticket whose turn it is
    atomic_bool stopped; // by a fatal error; this alone is read without the lock
    uint64_t rows, bad_rows;
    bool stopped_at_end;  // of the input, by a failure to read on
    bool is_broken;       // a write failed
    bool drops_comma;     // the next record is the first of a GeoJSON collection
    const Reader *reader; // for the name of the input
    Progress progress;
} OrderedOutput;

static void report_add_message(BatchReport *report, const Message *message) {
    assert(report->message_count < COUNT_OF(report->messages));
    report->messages[report->message_count++] = *message;
}

// Writes a worker's output with its messages interleaved. Returns false, with the reason in
// report->fatal, if it cannot.
static bool write_batch(OrderedOutput *output, BatchReport *report, const Buffer *out) {
    if (out->failed) {
        return error_no_memory(&report->fatal);
    }
    const Text text = buffer_text(out);
    size_t written = 0;
    if (output->drops_comma && report->records > 0) {
        output->drops_comma = false;
        written = 1;
    }
    uint64_t bad_rows = output->bad_rows;
    for (size_t i = 0; i < report->message_count; i++) {
        const Message *message = &report->messages[i];
        const size_t count =
            message->output_offset > written ? message->output_offset - written : 0;
        if (!console_write((Text){text.data + written, count}, &report->fatal)) {
            return false;
        }
        written += count;
        progress_clear(&output->progress);
        if (message->skipped_line > 0) {
            notes_on_skipped_row(output->reader, message->skipped_line);
        } else if (bad_rows++ < MAX_MESSAGES) {
            console_fail(&message->error);
        }
    }
    output->bad_rows += report->bad_rows;
    output->rows += report->records;
    return console_write(text_skip(text, written), &report->fatal);
}

// Waits for the report's turn, then writes and empties it and `out`. A long batch may be written in
// several parts, and keeps its turn until `ends_batch`. Returns false if the run has stopped.
static bool ordered_output_write(OrderedOutput *output, BatchReport *report, Buffer *out,
                                 bool ends_batch) {
    pthread_mutex_lock(&output->lock);
    assert(output->serving <= report->ticket || output->stopped);
    while (output->serving != report->ticket && !output->stopped) {
        pthread_cond_wait(&output->turn_changed, &output->lock);
    }
    if (!output->stopped) {
        output->is_broken = !write_batch(output, report, out);
        if (!output->is_broken && !report->is_fatal) {
            progress_update(&output->progress, output->rows, report->fraction_read);
            output->serving += ends_batch;
        } else {
            progress_clear(&output->progress);
            console_fail(&report->fatal);
            output->stopped_at_end = report->is_read_failure;
            output->stopped = true;
        }
    }
    pthread_cond_broadcast(&output->turn_changed);
    pthread_mutex_unlock(&output->lock);
    out->length = 0;
    report->records = report->bad_rows = report->message_count = 0;
    return !output->stopped;
}

// Reports how many messages were held back. Returns false if anything went wrong in the whole run.
static bool ordered_output_close(OrderedOutput *output) {
    progress_clear(&output->progress);
    if (output->bad_rows > MAX_MESSAGES) {
        console_note("and %" PRIu64 " more: %" PRIu64 " bad rows in all",
                     output->bad_rows - MAX_MESSAGES, output->bad_rows);
    }
    return !output->stopped && output->bad_rows == 0;
}

// The workers

enum {
    THREADS_AFTER_BYTES = 128 << 10, // a smaller input is finished before threads would pay off
    THREAD_STACK_BYTES = 1 << 20,
    BYTES_IN_FLIGHT = 256 << 10, // shared among the threads, so more threads get smaller batches
    MIN_READ_BYTES = 8 << 10,
    MAX_SLOW_BATCH_ROWS = 64,
    SLOW_BATCH_GROWTH = 16, // a batch of slow rows grows by one for this many rows read
    NUMBERS_PER_WRITE = 32, // on the fast path; see answer_range
};

typedef struct Worker Worker;

typedef struct {
    const StreamConfig *config;
    Scratch scratch_template; // gives the size and settings of each thread's scratch
    OrderedOutput output;
    FirstCrs first_crs;        // only the worker whose turn it is may use this
    pthread_mutex_t read_lock; // guards the reader and the next four members
    uint64_t next_ticket;
    uint64_t rows_read;
    uint64_t total_line; // for the note about a last row that holds totals
    bool is_drained;
    int cancel[2]; // a pipe that wakes a thread which is waiting for input; -1 without threads
    Worker *extra_workers[MAX_JOBS]; // all but the calling thread's
    size_t extra_count;
} Stream;

struct Worker {
    RecordWriter writer; // first, so that a pointer to it can be cast to its worker
    Stream *stream;
    Batch batch;
    BatchReport report;
    bool saw_skipped_row;
    FirstCrs first_crs;  // a copy of the stream's, once that is set
    Scratch own_scratch; // unused by the calling thread
    pthread_t thread;
};

// Writes the worker's output, in its turn. If the run has stopped, wakes any thread that is blocked
// on input and returns false.
static bool worker_flush(Worker *worker, bool ends_batch) {
    Stream *stream = worker->stream;
    worker->report.records = worker->writer.records;
    worker->writer.records = 0;
    if (ordered_output_write(&stream->output, &worker->report, &worker->writer.out, ends_batch)) {
        return true;
    }
    if (stream->cancel[1] >= 0) {
        const ssize_t sent = write(stream->cancel[1], "", 1);
        (void)sent; // without it, a waiting thread still stops at the next input
    }
    return false;
}

static bool flush_writer(RecordWriter *writer) {
    return worker_flush((Worker *)writer, false);
}

static Worker worker_make(Stream *stream, Scratch *s) {
    const Printer *printer = stream->config->printer;
    return (Worker){.writer = {.printer = printer,
                               .scratch = s,
                               .parser.table = printer->table,
                               .flush = flush_writer},
                    .stream = stream,
                    .first_crs = stream->config->first_crs,
                    .report.fraction_read = -1};
}

static void worker_free(Worker *worker) {
    buffer_free(&worker->writer.out);
    row_parser_free(&worker->writer.parser);
    batch_free(&worker->batch);
    free(worker->own_scratch.limbs);
}

// A bad row gets a blank record and a message. It is fatal with --strict, or if it shows that the
// rows after it would be misread.
static void report_bad_row(Worker *worker, size_t index, RowStatus status, Error *error) {
    const StreamConfig *config = worker->stream->config;
    const uint64_t line = row_error_line(config->printer->table, &worker->batch, index);
    BatchReport *report = &worker->report;
    if ((status == ROW_BAD &&
         row_is_other_header(config->printer->table, worker->writer.row, error)) ||
        config->is_strict) {
        reader_locate_error(config->reader, line, error);
        report->fatal = *error;
        report->is_fatal = true;
        return;
    }
    record_write_blank(&worker->writer);
    if (report->bad_rows < MAX_MESSAGES) {
        reader_locate_error(config->reader, line, error);
        report_add_message(report, &(Message){worker->writer.out.length, *error});
    }
    report->bad_rows++;
}

// Checks the system that a row declares against the run's first, and gives any notes on its
// geometry. Which is first must not depend on the threads, so a worker that has yet to learn of one
// waits for the rows before this, as it does to put a note in its place.
NOT_INLINE static bool check_traits(Worker *worker, Error *error) {
    Stream *stream = worker->stream;
    RowParser *parser = &worker->writer.parser;
    const GeometryTraits traits = parser->traits;
    const char *name = stream->config->reader->source.name.string;
    const bool is_first_crs = crs_has_code(traits.crs) && !crs_has_code(worker->first_crs.crs);
    const bool needs_turn = is_first_crs || (traits.has_z && !parser->checked.has_z);
    if (needs_turn && !worker_flush(worker, false)) {
        return false;
    }
    if (is_first_crs) {
        crs_agree(&stream->first_crs, traits.crs, name, error); // a failure comes again below
        worker->first_crs = stream->first_crs;
    }
    if (!crs_agree(&worker->first_crs, traits.crs, name, error)) {
        return false;
    }
    if (needs_turn) {
        progress_clear(&stream->output.progress);
        geometry_note_traits(
            (GeometryTraits){is_first_crs ? traits.crs : CRS_UNSPECIFIED, traits.has_z},
            parser->table->request.on_earth, name);
    }
    parser->checked.crs = traits.crs;
    parser->checked.has_z |= traits.has_z;
    return true;
}

// Answers a parsed row, or reports it as bad. Returns false if the run must stop.
static bool answer_row(Worker *worker, size_t index, RowStatus status, const Query *query,
                       Error *error) {
    const StreamConfig *config = worker->stream->config;
    RecordWriter *writer = &worker->writer;
    writer->row = batch_text(&worker->batch, index);
    if (status == ROW_MISSING_VALUE && config->allows_missing) {
        record_write_blank(writer);
    } else if (!(status == ROW_OK || (status == ROW_NEW_TRAITS && check_traits(worker, error))) ||
               !config->answer(config->context, query, writer, error)) {
        if (worker->stream->output.stopped) {
            return false;
        }
        report_bad_row(worker, index, status, error);
    }
    return !worker->report.is_fatal;
}

// Parses and answers the rows of the batch from `from` up to `to`. Numbers from the fast path are
// collected and printed together, so that the processor need not wait for one row's result before
// it starts on the next row.
static void answer_range(Worker *worker, size_t from, size_t to) {
    const StreamConfig *config = worker->stream->config;
    RecordWriter *writer = &worker->writer;
    Scratch *s = writer->scratch;
    const ScratchMark mark = scratch_mark(s);
    Query query = config->fixed;
    Error error;
    double numbers[NUMBERS_PER_WRITE];
    size_t count = 0;
    bool is_running = true;
    for (size_t i = from; i < to && is_running; i++) {
        writer->ordinal++;
        query.given = config->fixed.given;
        query.r = config->fixed.r; // the optional inputs, which a row may leave out
        query.v = config->fixed.v;
        const RowStatus status =
            row_parse_in_batch(s, &writer->parser, &worker->batch, i, &query, &error);
        const bool is_measured = status == ROW_OK && !s->exhausted && config->measure != NULL &&
                                 config->measure(config->context, &query, &numbers[count]);
        count += is_measured;
        if (count > 0 && (!is_measured || count == NUMBERS_PER_WRITE || i + 1 == to)) {
            is_running = record_write_numbers(writer, numbers, count);
            count = 0;
        }
        if (is_running && !is_measured) {
            is_running = answer_row(worker, i, status, &query, &error);
        }
        scratch_recover(s, mark);
    }
}

// The note about a comment that looks like a row must keep its position among the records, however
// the input was cut into batches. So the batch is answered in two ranges, around that comment.
static void answer_batch(Worker *worker) {
    const Batch *batch = &worker->batch;
    RecordWriter *writer = &worker->writer;
    BatchReport *report = &worker->report;
    const Record *skipped = worker->saw_skipped_row
                                ? NULL
                                : notes_find_skipped_row(writer->scratch, &writer->parser, batch);
    size_t before = 0;
    if (skipped != NULL) {
        while (before < batch->count && batch->records[before].line < skipped->line) {
            before++;
        }
        answer_range(worker, 0, before);
        if (report->is_fatal) {
            return;
        }
        report_add_message(report, &(Message){writer->out.length, .skipped_line = skipped->line});
        worker->saw_skipped_row = true;
    }
    answer_range(worker, before, batch->count);
}

// Reads the worker's next batch and draws its ticket. A failed read gives an empty batch with a
// fatal report. Returns false at the end of the input, or if the run has stopped. *bytes_read gets
// the total read so far.
static bool take_batch(Worker *worker, uint64_t *bytes_read) {
    Stream *stream = worker->stream;
    const Source *source = &stream->config->reader->source;
    ReadStatus status = READ_END;
    pthread_mutex_lock(&stream->read_lock);
    if (!stream->is_drained && !stream->output.stopped) {
        if (stream->config->has_slow_rows) {
            // One row each at first, so that a few rows still use every thread. Later batches are
            // larger, so that their running times even out.
            const uint64_t rows = 1 + stream->rows_read / SLOW_BATCH_GROWTH;
            stream->config->reader->max_rows =
                rows < MAX_SLOW_BATCH_ROWS ? (size_t)rows : MAX_SLOW_BATCH_ROWS;
        }
        status = reader_fill(stream->config->reader, &worker->batch, &worker->report.fatal);
        stream->is_drained = status != READ_OK;
        if (status != READ_OK) {
            batch_clear(&worker->batch);
        }
        notes_track_total(stream->config->printer->table, &worker->batch, &stream->total_line);
        worker->report.ticket = stream->next_ticket++;
        worker->report.is_fatal = worker->report.is_read_failure = status == READ_FAILED;
        worker->report.fraction_read =
            source->size > 0 ? (double)source->bytes_read / (double)source->size : -1;
        worker->writer.ordinal = stream->rows_read;
        stream->rows_read += worker->batch.count;
        *bytes_read = source->bytes_read;
    }
    pthread_mutex_unlock(&stream->read_lock);
    return status != READ_END;
}

// The loop of every worker. Returns true if it paused because `until_bytes` of input have been
// read, and false if there is nothing more to do.
static bool worker_run(Worker *worker, uint64_t until_bytes) {
    for (uint64_t bytes_read = 0; take_batch(worker, &bytes_read);) {
        answer_batch(worker);
        if (!worker_flush(worker, true)) {
            break;
        }
        if (bytes_read >= until_bytes) {
            return true;
        }
    }
    return false;
}

static void *worker_main(void *worker) {
    worker_run(worker, UINT64_MAX);
    return NULL;
}

static bool start_worker(Stream *stream, const pthread_attr_t *attributes) {
    const size_t limbs = stream->scratch_template.capacity;
    Worker *worker = memory_resize(NULL, 1, sizeof *worker);
    if (worker == NULL) {
        return false;
    }
    *worker = worker_make(stream, &worker->own_scratch);
    worker->own_scratch = scratch_over(memory_resize(NULL, limbs, sizeof(Limb)), limbs);
    scratch_inherit(&worker->own_scratch, &stream->scratch_template);
    if (worker->own_scratch.limbs == NULL ||
        pthread_create(&worker->thread, attributes, worker_main, worker) != 0) {
        worker_free(worker);
        free(worker);
        return false;
    }
    stream->extra_workers[stream->extra_count++] = worker;
    return true;
}

// A failure here is no error: the run goes on with fewer threads.
static void start_extra_workers(Stream *stream) {
    Source *source = &stream->config->reader->source;
    const size_t asked = stream->config->thread_count;
    size_t threads = asked > 0 ? asked : cores_available();
    threads = threads < MAX_JOBS ? threads : MAX_JOBS;
    pthread_attr_t attributes;
    if (threads <= 1 || pipe(stream->cancel) != 0 || pthread_attr_init(&attributes) != 0) {
        return;
    }
    const size_t per_thread = BYTES_IN_FLIGHT / threads;
    const size_t read_size = per_thread > MIN_READ_BYTES ? per_thread : MIN_READ_BYTES;
    source->read_size = read_size < source->read_size ? read_size : source->read_size;
    source->cancel_fd = stream->cancel[0];
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    while (stream->extra_count + 1 < threads && start_worker(stream, &attributes)) {
    }
    pthread_attr_destroy(&attributes);
}

// The calling thread starts alone, and brings in others once the input proves large or slow enough.
static void answer_rows(Stream *stream, Worker *first) {
    if (!worker_flush(first, false)) { // the heading
        return;
    }
    if (!stream->config->has_slow_rows && !worker_run(first, THREADS_AFTER_BYTES)) {
        return;
    }
    start_extra_workers(stream);
    worker_main(first);
    for (size_t i = 0; i < stream->extra_count; i++) {
        Worker *worker = stream->extra_workers[i];
        pthread_join(worker->thread, NULL);
        first->writer.matched |= worker->writer.matched;
        first->writer.missed |= worker->writer.missed;
        worker_free(worker);
        free(worker);
    }
    if (stream->cancel[0] >= 0) {
        close(stream->cancel[0]);
        close(stream->cancel[1]);
    }
}

// Closes a GeoJSON collection, even if the run has stopped, so that the features before the error
// can still be read. What follows a row that stopped it is ignored, since how much of that has been
// read depends on the threads.
static void write_ending(Stream *stream, Worker *worker) {
    OrderedOutput *output = &stream->output;
    const Reader *reader = stream->config->reader;
    if (output->is_broken) {
        return;
    }
    Buffer *out = &worker->writer.out;
    const bool is_read = !output->stopped || output->stopped_at_end;
    Error error;
    out->length = 0;
    printer_write_ending(stream->config->printer, is_read ? buffer_text(&reader->tail) : TEXT(""),
                         !is_read || reader->goes_on, out);
    out->failed |= reader->tail.failed;
    if (!console_flush(out, &error)) {
        progress_clear(&output->progress);
        console_fail(&error);
        output->stopped = true;
    }
}

// Collections are checked as they are read, and rows as they are answered. If neither the wall nor
// the first row declared a system, the two have had nothing in common to be checked against.
static void check_late_crs(Stream *stream) {
    const FirstCrs *collection = stream->config->collection_crs;
    const char *name = collection->source.string;
    Error error;
    if (stream->output.stopped) {
        return;
    }
    progress_clear(&stream->output.progress);
    if (crs_agree(&stream->first_crs, collection->crs, name, &error)) {
        crs_warn(collection->crs, stream->config->printer->table->request.on_earth, name);
        return;
    }
    error_prepend(&error, "a collection in %s: ", name);
    console_fail(&error);
    stream->output.stopped = true;
}

static void answer_single_query(Stream *stream, Worker *worker) {
    const StreamConfig *config = stream->config;
    worker->writer.ordinal = 1;
    progress_update(&stream->output.progress, 0, -1);
    worker->report.is_fatal =
        !config->answer(config->context, &config->fixed, &worker->writer, &worker->report.fatal);
    if (worker->report.is_fatal && worker->writer.records == 0) {
        worker->writer.out.length = 0; // a header alone would look like an answer
    }
    worker_flush(worker, true);
}

StreamResult stream_run(Scratch *s, const StreamConfig *config) {
    Stream stream = {.config = config,
                     .scratch_template = *s,
                     .first_crs = config->first_crs,
                     .output = {.lock = PTHREAD_MUTEX_INITIALIZER,
                                .turn_changed = PTHREAD_COND_INITIALIZER,
                                .reader = config->reader},
                     .read_lock = PTHREAD_MUTEX_INITIALIZER,
                     .cancel = {-1, -1}};
    Worker first = worker_make(&stream, s);
    buffer_add(&first.writer.out, buffer_text(&config->printer->heading));
    if (config->reader != NULL) {
        stream.output.drops_comma = config->printer->is_collection;
        answer_rows(&stream, &first);
        write_ending(&stream, &first);
        check_late_crs(&stream);
    } else {
        answer_single_query(&stream, &first);
    }
    worker_free(&first);
    const bool ok = ordered_output_close(&stream.output);
    if (!stream.output.stopped) {
        notes_on_total(config->reader, stream.total_line);
    }
    return (StreamResult){
        .failed = !ok, .matched = first.writer.matched, .missed = first.writer.missed};
}
