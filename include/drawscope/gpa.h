/*
 * The functions, types and statuses of GPUPerfAPI 2.20, for OpenGL and GLES on Linux and Direct3D
 * 11 on Windows, on Drawscope's counter library. Include this in place of GPUPerfAPI.h, and build
 * with `pkg-config --cflags --libs drawscope-counters`, or link drawscope-counters.dll. New code is
 * better served by counters.h.
 *
 * Every function acts on the selected context, whose GL context, if any, is current. The selection
 * is the process's, so call from one thread at a time. Each failure also reaches the logging
 * callback, with its cause.
 *
 * This header is C99 and C++, under the MIT licence.
 */
#ifndef DRAWSCOPE_GPA_H
#define DRAWSCOPE_GPA_H

#include <assert.h> /* GPUPerfAPI.h brings it in, and a program may count on that. */
#include <limits.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Not the types of stdint.h, so that a program's format strings and overloads stay right. */
typedef char gpa_int8;
typedef unsigned char gpa_uint8;
typedef short gpa_int16;
typedef unsigned short gpa_uint16;
typedef int gpa_int32;
typedef unsigned int gpa_uint32;
typedef long long gpa_int64;
typedef unsigned long long gpa_uint64;
typedef float gpa_float32;
typedef double gpa_float64;

#define GPA_INT8_MAX SCHAR_MAX
#define GPA_UINT8_MAX UCHAR_MAX
#define GPA_INT16_MAX SHRT_MAX
#define GPA_UINT16_MAX USHRT_MAX
#define GPA_INT32_MAX INT_MAX
#define GPA_UINT32_MAX UINT_MAX
#define GPA_INT64_MAX LLONG_MAX
#define GPA_UINT64_MAX ULLONG_MAX

typedef enum {
    GPA_STATUS_OK = 0,
    GPA_STATUS_ERROR_NULL_POINTER = 1,
    GPA_STATUS_ERROR_COUNTERS_NOT_OPEN = 2,
    GPA_STATUS_ERROR_COUNTERS_ALREADY_OPEN = 3,
    GPA_STATUS_ERROR_INDEX_OUT_OF_RANGE = 4,
    GPA_STATUS_ERROR_NOT_FOUND = 5,
    GPA_STATUS_ERROR_ALREADY_ENABLED = 6,
    GPA_STATUS_ERROR_NO_COUNTERS_ENABLED = 7,
    GPA_STATUS_ERROR_NOT_ENABLED = 8,
    GPA_STATUS_ERROR_SAMPLING_NOT_STARTED = 9,
    GPA_STATUS_ERROR_SAMPLING_ALREADY_STARTED = 10,
    GPA_STATUS_ERROR_SAMPLING_NOT_ENDED = 11,
    GPA_STATUS_ERROR_NOT_ENOUGH_PASSES = 12,
    GPA_STATUS_ERROR_PASS_NOT_ENDED = 13,
    GPA_STATUS_ERROR_PASS_NOT_STARTED = 14,
    GPA_STATUS_ERROR_PASS_ALREADY_STARTED = 15,
    GPA_STATUS_ERROR_SAMPLE_NOT_STARTED = 16,
    GPA_STATUS_ERROR_SAMPLE_ALREADY_STARTED = 17,
    GPA_STATUS_ERROR_SAMPLE_NOT_ENDED = 18,
    GPA_STATUS_ERROR_CANNOT_CHANGE_COUNTERS_WHEN_SAMPLING = 19,
    GPA_STATUS_ERROR_SESSION_NOT_FOUND = 20,
    GPA_STATUS_ERROR_SAMPLE_NOT_FOUND = 21,
    GPA_STATUS_ERROR_SAMPLE_NOT_FOUND_IN_ALL_PASSES = 22,
    GPA_STATUS_ERROR_COUNTER_NOT_OF_SPECIFIED_TYPE = 23,
    GPA_STATUS_ERROR_READING_COUNTER_RESULT = 24,
    GPA_STATUS_ERROR_VARIABLE_NUMBER_OF_SAMPLES_IN_PASSES = 25,
    GPA_STATUS_ERROR_FAILED = 26,
    GPA_STATUS_ERROR_HARDWARE_NOT_SUPPORTED = 27,
    GPA_STATUS_ERROR_DRIVER_NOT_SUPPORTED = 28,
    /* Never returned. */
    GPA_STATUS_INTERNAL = 256,
    GPA_STATUS_OK_HANDLED = 256
} GPA_Status;

/* Every counter is a GPA_TYPE_FLOAT64. */
typedef enum {
    GPA_TYPE_FLOAT32,
    GPA_TYPE_FLOAT64,
    GPA_TYPE_UINT32,
    GPA_TYPE_UINT64,
    GPA_TYPE_INT32,
    GPA_TYPE_INT64,
    GPA_TYPE__LAST
} GPA_Type;

typedef enum {
    GPA_USAGE_TYPE_RATIO,
    GPA_USAGE_TYPE_PERCENTAGE,
    GPA_USAGE_TYPE_CYCLES,
    GPA_USAGE_TYPE_MILLISECONDS,
    GPA_USAGE_TYPE_BYTES,
    GPA_USAGE_TYPE_ITEMS,
    GPA_USAGE_TYPE_KILOBYTES,
    GPA_USAGE_TYPE__LAST
} GPA_Usage_Type;

/* Bits. A trace is the name of each function as it is called. */
typedef enum {
    GPA_LOGGING_NONE = 0,
    GPA_LOGGING_ERROR = 1,
    GPA_LOGGING_MESSAGE = 2,
    GPA_LOGGING_ERROR_AND_MESSAGE = 3,
    GPA_LOGGING_TRACE = 4,
    GPA_LOGGING_ERROR_AND_TRACE = 5,
    GPA_LOGGING_MESSAGE_AND_TRACE = 6,
    GPA_LOGGING_ERROR_MESSAGE_AND_TRACE = 7,
    GPA_LOGGING_ALL = 255
} GPA_Logging_Type;

/* No function takes one, but programs keep one to say which library they loaded. */
typedef enum {
    GPA_API_DIRECTX_11,
    GPA_API_DIRECTX_12,
    GPA_API_OPENGL,
    GPA_API_OPENGLES,
    GPA_API_OPENCL,
    GPA_API_HSA,
    GPA_API__LAST
} GPA_API_Type;

/* Declares GPA_Name, and GPA_NamePtrType for a program that finds it at run time. */
#define DRAWSCOPE_GPA(result, name, parameters) \
    result name parameters;                     \
    typedef result(*name##PtrType) parameters

/* clang-format off */

/* The log. Its message lasts for the call. The callback may be NULL only with GPA_LOGGING_NONE. */

typedef void (*GPA_LoggingCallbackPtrType)(GPA_Logging_Type type, const char *message);
DRAWSCOPE_GPA(GPA_Status, GPA_RegisterLoggingCallback,
              (GPA_Logging_Type types, GPA_LoggingCallbackPtrType callback));

/* Contexts */

/* Neither has anything to do, and both may be left out. */
DRAWSCOPE_GPA(GPA_Status, GPA_Initialize, (void));
DRAWSCOPE_GPA(GPA_Status, GPA_Destroy, (void));
/* Opens a context, and selects it. On Windows `context` is the ID3D11Device. On Linux the GL context
 * that is current is opened, and `context` is only a name for it, such as its EGLContext or
 * GLXContext. It must not be NULL. */
DRAWSCOPE_GPA(GPA_Status, GPA_OpenContext, (void *context));
/* It does not make the GL context current. */
DRAWSCOPE_GPA(GPA_Status, GPA_SelectContext, (void *context));
/* Closes the selected one, and selects the oldest that is left. */
DRAWSCOPE_GPA(GPA_Status, GPA_CloseContext, (void));
/* The PCI id, or 0 where the driver gives none. */
DRAWSCOPE_GPA(GPA_Status, GPA_GetDeviceID, (gpa_uint32 *id));
/* GL_RENDERER, or the DXGI adapter's description. */
DRAWSCOPE_GPA(GPA_Status, GPA_GetDeviceDesc, (const char **description));

/* The counters that this device has. Their strings last as long as the context. */

DRAWSCOPE_GPA(GPA_Status, GPA_GetNumCounters, (gpa_uint32 *count));
DRAWSCOPE_GPA(GPA_Status, GPA_GetCounterName, (gpa_uint32 index, const char **name));
DRAWSCOPE_GPA(GPA_Status, GPA_GetCounterDescription, (gpa_uint32 index, const char **description));
DRAWSCOPE_GPA(GPA_Status, GPA_GetCounterDataType, (gpa_uint32 index, GPA_Type *type));
DRAWSCOPE_GPA(GPA_Status, GPA_GetCounterUsageType, (gpa_uint32 index, GPA_Usage_Type *usage));
/* Case is ignored. For a counter that the device lacks, such as TexUnitBusy, the log says what it
 * means, why it is not there, and which is nearest. */
DRAWSCOPE_GPA(GPA_Status, GPA_GetCounterIndex, (const char *name, gpa_uint32 *index));

/* Choosing counters, between sessions. Each context has its own choice. */

DRAWSCOPE_GPA(GPA_Status, GPA_EnableCounter, (gpa_uint32 index));
DRAWSCOPE_GPA(GPA_Status, GPA_DisableCounter, (gpa_uint32 index));
DRAWSCOPE_GPA(GPA_Status, GPA_EnableCounterStr, (const char *name));
DRAWSCOPE_GPA(GPA_Status, GPA_DisableCounterStr, (const char *name));
DRAWSCOPE_GPA(GPA_Status, GPA_EnableAllCounters, (void));
DRAWSCOPE_GPA(GPA_Status, GPA_DisableAllCounters, (void));
/* GPA_STATUS_OK for yes, and GPA_STATUS_ERROR_NOT_FOUND for no. */
DRAWSCOPE_GPA(GPA_Status, GPA_IsCounterEnabled, (gpa_uint32 index));
DRAWSCOPE_GPA(GPA_Status, GPA_GetEnabledCount, (gpa_uint32 *count));
/* `number` counts them in the order in which they were enabled. */
DRAWSCOPE_GPA(GPA_Status, GPA_GetEnabledIndex, (gpa_uint32 number, gpa_uint32 *index));
DRAWSCOPE_GPA(GPA_Status, GPA_GetPassCount, (gpa_uint32 *passes));

/* Measuring */

/* A context's sessions count from 1. The newest 64 are kept, and reading an older one gives
 * GPA_STATUS_ERROR_SESSION_NOT_FOUND. */
DRAWSCOPE_GPA(GPA_Status, GPA_BeginSession, (gpa_uint32 *session));
/* It fails while a pass is open. End the pass and try again, or go on to the next session. */
DRAWSCOPE_GPA(GPA_Status, GPA_EndSession, (void));
/* Every pass must hold the same samples. Passes beyond those that are needed measure nothing. */
DRAWSCOPE_GPA(GPA_Status, GPA_BeginPass, (void));
DRAWSCOPE_GPA(GPA_Status, GPA_EndPass, (void));
/* Samples do not nest, and an id may be used once in a pass. */
DRAWSCOPE_GPA(GPA_Status, GPA_BeginSample, (gpa_uint32 sample));
DRAWSCOPE_GPA(GPA_Status, GPA_EndSample, (void));

/* Results */

/* These three never wait. */
DRAWSCOPE_GPA(GPA_Status, GPA_IsSessionReady, (bool *ready, gpa_uint32 session));
DRAWSCOPE_GPA(GPA_Status, GPA_IsSampleReady, (bool *ready, gpa_uint32 session, gpa_uint32 sample));
DRAWSCOPE_GPA(GPA_Status, GPA_GetSampleCount, (gpa_uint32 session, gpa_uint32 *count));
/* Waits for up to ten seconds, and then gives GPA_STATUS_ERROR_READING_COUNTER_RESULT. */
DRAWSCOPE_GPA(GPA_Status, GPA_GetSampleFloat64,
              (gpa_uint32 session, gpa_uint32 sample, gpa_uint32 index, gpa_float64 *result));
/* No counter has these types, so each gives GPA_STATUS_ERROR_COUNTER_NOT_OF_SPECIFIED_TYPE. */
DRAWSCOPE_GPA(GPA_Status, GPA_GetSampleFloat32,
              (gpa_uint32 session, gpa_uint32 sample, gpa_uint32 index, gpa_float32 *result));
DRAWSCOPE_GPA(GPA_Status, GPA_GetSampleUInt32,
              (gpa_uint32 session, gpa_uint32 sample, gpa_uint32 index, gpa_uint32 *result));
DRAWSCOPE_GPA(GPA_Status, GPA_GetSampleUInt64,
              (gpa_uint32 session, gpa_uint32 sample, gpa_uint32 index, gpa_uint64 *result));

/* Names. They need no context. */

DRAWSCOPE_GPA(GPA_Status, GPA_GetDataTypeAsStr, (GPA_Type type, const char **name));
DRAWSCOPE_GPA(GPA_Status, GPA_GetUsageTypeAsStr, (GPA_Usage_Type usage, const char **name));
DRAWSCOPE_GPA(const char *, GPA_GetStatusAsStr, (GPA_Status status));

/* clang-format on */
#undef DRAWSCOPE_GPA

#ifdef __cplusplus
}
#endif

#endif
