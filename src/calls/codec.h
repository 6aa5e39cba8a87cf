// The one encoding of a call, used on the way out of the program and in the capture file.
#pragma once

#include "base/arena.h"
#include "base/bytes.h"
#include "calls/call.h"

// An encoded call is a head followed by the data of its FORM_DATA arguments in order, so that large
// data can be sent from where it lies.
struct call_head {
    uint8_t bytes[(8 + 3 * CALL_ARGUMENT_LIMIT) * BYTES_NUMBER_LIMIT];
    size_t size;
    uint64_t data_size;
};

// `signature` is the number that the decoder's table gives the call's signature.
void call_encode_head(const struct call *call, uint32_t signature, struct call_head *head);
void call_encode(const struct call *call, uint32_t signature, struct bytes *out);

// Reads one call from untrusted bytes, and returns false if they are malformed. `call->arguments`
// must have room for CALL_ARGUMENT_LIMIT. Data is left in the reader's memory, unaligned.
bool call_decode(struct reader *reader, const struct signature *signatures, size_t signature_count,
                 struct call *call);

// One argument with its data right after it, as the members of a structure are kept.
void argument_encode(const struct parameter *parameter, const struct argument *argument,
                     struct bytes *out);
bool argument_decode(struct reader *reader, const struct parameter *parameter,
                     struct argument *argument);

// A copy that lives in the arena, with its data aligned and followed by a NUL.
struct call call_copy(const struct call *call, struct arena *arena);
