// A test's bytes where its package supplies them: in files, or by a generator that writes both the
// input and the answer. These fail through `worker->error`.
#pragma once

#include "judge/stages/judging.h"

// Reads a test's input file or answer file into the buffer, and fills in `blob`.
bool test_files_read(Worker *worker, TestRef ref, const char *path, BlobBuffer *buffer, Blob *blob);
// Puts the entry's header and footer around an input.
void test_files_frame(const TestEntry *entry, Buffer *input);
// Fills in the input of an ENTRY_FILE.
bool test_files_read_input(Worker *worker, TestRef ref);
// Fills in the input of a test whose entry has a `generated_file`. The generator's other files are
// stored too, so that it need not run again for each. `key` and `fault` are as below.
bool test_files_take_generated(Worker *worker, TestRef ref, Digest key, const char **fault);
// Fills in the input and the answer of a test whose entry has `generator_answers`, from the cache
// or by running its generator. `key` covers the generator.
bool test_files_generate(Worker *worker, TestRef ref, Digest key);
