/* The C interface of clproof's FFT library, in C99; docs/c-interface.md is its manual.

   A struct begins with its own size, and zero is every other member's default. Later releases only add
   members at the end, so a program that sets `size` and clears the rest keeps working with them. */
#ifndef CLPROOF_FFT_H
#define CLPROOF_FFT_H

#include <CL/cl.h>
#include <stddef.h>

#include "clproof/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using) */

typedef enum clproof_fft_status {
  CLPROOF_FFT_SUCCESS = 0,
  CLPROOF_FFT_INVALID_ARGUMENT = 1, /* a null pointer, a wrong `size`, an unknown flag or constant */
  CLPROOF_FFT_INVALID_PROBLEM = 2,  /* wrong on any device */
  CLPROOF_FFT_INVALID_BUFFER = 3,   /* missing, too small, overlapping another or from another context */
  CLPROOF_FFT_UNSUPPORTED = 4,      /* the device lacks something, such as double precision */
  CLPROOF_FFT_TOO_LARGE = 5,        /* more than the device can allocate */
  CLPROOF_FFT_NEEDS_SCRATCH = 6,    /* more than no-scratch mode allows */
  CLPROOF_FFT_OPENCL_ERROR = 7,     /* see clproof_fft_last_opencl_error() */
  CLPROOF_FFT_OUT_OF_HOST_MEMORY = 8,
  CLPROOF_FFT_INTERNAL_ERROR = 9
} clproof_fft_status;

/* Formats. Real on both sides makes a cosine or sine transform. */
enum {
  CLPROOF_FFT_INTERLEAVED = 0,
  CLPROOF_FFT_PLANAR = 1,
  CLPROOF_FFT_HERMITIAN_INTERLEAVED = 2,
  CLPROOF_FFT_HERMITIAN_PLANAR = 3,
  CLPROOF_FFT_REAL = 4
};

/* Kinds of cosine and sine transform. */
enum {
  CLPROOF_FFT_DCT1 = 0,
  CLPROOF_FFT_DCT2 = 1,
  CLPROOF_FFT_DCT3 = 2,
  CLPROOF_FFT_DCT4 = 3,
  CLPROOF_FFT_DST1 = 4,
  CLPROOF_FFT_DST2 = 5,
  CLPROOF_FFT_DST3 = 6,
  CLPROOF_FFT_DST4 = 7
};

enum { CLPROOF_FFT_SINGLE = 0, CLPROOF_FFT_DOUBLE = 1 };
enum { CLPROOF_FFT_IN_PLACE = 0, CLPROOF_FFT_OUT_OF_PLACE = 1 };

/* Directions. By default a Hermitian input goes backward, and all else forward. */
enum { CLPROOF_FFT_FORWARD = 1, CLPROOF_FFT_BACKWARD = 2 };

/* Normalisations: which direction is divided by N. ORTHO divides both by its root. */
enum {
  CLPROOF_FFT_NORM_NONE = 0,
  CLPROOF_FFT_NORM_BACKWARD = 1,
  CLPROOF_FFT_NORM_ORTHO = 2,
  CLPROOF_FFT_NORM_FORWARD = 3
};

/* The end points of a cosine or sine transform. By default they are weighted under NORM_ORTHO alone. */
enum { CLPROOF_FFT_PLAIN_ENDS = 1, CLPROOF_FFT_ORTHOGONAL_ENDS = 2 };

/* Encodings of a side's scalars. */
enum { CLPROOF_FFT_NATIVE = 0, CLPROOF_FFT_HALF = 1, CLPROOF_FFT_BFLOAT16 = 2, CLPROOF_FFT_INT16 = 3 };

/* Products with the spectrum of clproof_fft_buffers, between a transform and its inverse. */
enum { CLPROOF_FFT_CONVOLUTION = 1, CLPROOF_FFT_CORRELATION = 2 };

/* What clproof_fft_with() may change. */
enum {
  CLPROOF_FFT_ANY_DIRECTION = 1 << 0,
  CLPROOF_FFT_ANY_BATCH = 1 << 1,
  CLPROOF_FFT_ANY_OFFSETS = 1 << 2,
  CLPROOF_FFT_ANY_SCALE = 1 << 3
};

/* Flags of a plan. */
enum {
  CLPROOF_FFT_PORTABLE = 1 << 0,
  CLPROOF_FFT_NO_SCRATCH = 1 << 1,
  CLPROOF_FFT_NO_CACHE = 1 << 2,
  CLPROOF_FFT_ALLOW_OVERLAP = 1 << 3,
  CLPROOF_FFT_MEASURE = 1 << 4,
  CLPROOF_FFT_PATIENT = 1 << 5
};

/* Strides count each side's own elements. The length of a real axis is that of the real side. */
typedef struct clproof_fft_dimension {
  size_t length;
  ptrdiff_t in_stride;
  ptrdiff_t out_stride;
} clproof_fft_dimension;

/* Along one dimension, a side holds `extent` points from `start` on, wrapping around. The input's other
   points are zero, and the output's are dropped. */
typedef struct clproof_fft_window {
  size_t extent;
  size_t start;
} clproof_fft_window;

typedef struct clproof_fft_array {
  size_t size; /* sizeof(clproof_fft_array) */
  size_t rank; /* 1 to 8 */
  const clproof_fft_dimension* dimensions;
  size_t axis_count;  /* 0: all dimensions are transformed */
  const size_t* axes; /* the last is the real axis */
  const int* kinds;   /* of a cosine or sine transform: one for each transformed axis */
  size_t in_offset;   /* of the element whose indices are all 0 */
  size_t out_offset;
  const double* scale; /* multiplies the result; null: 1 */
  int in_format;
  int out_format;
  int precision;
  int placement;
  int direction;
  int normalization;
  int ends;
  int in_encoding;
  int out_encoding;
  int product;
  int adjustable;                       /* the ANY_ flags */
  int reserved;                         /* 0 */
  const clproof_fft_window* in_windows; /* one for each dimension; null: all points */
  const clproof_fft_window* out_windows;
  const size_t* spectrum_strides; /* one for each dimension; null: packed, and the same for all batches */
  const char* callback_source;    /* of both callbacks */
  const char* pre;                /* a function's name; null: none */
  const char* post;
  size_t scalar_count; /* that both take */
} clproof_fft_array;

/* The buffers of one execution. An in-place plan uses the input alone. */
typedef struct clproof_fft_buffers {
  size_t size; /* sizeof(clproof_fft_buffers) */
  cl_mem input;
  cl_mem input_imag; /* planar data only */
  cl_mem output;
  cl_mem output_imag;
  cl_mem pre_data; /* the callbacks' user data */
  cl_mem post_data;
  cl_mem scratch; /* null: the plan provides it */
  cl_mem spectrum;
} clproof_fft_buffers;

typedef struct clproof_fft_arguments {
  size_t size;      /* sizeof(clproof_fft_arguments) */
  size_t batch;     /* the length of dimension 0; 0: as planned */
  size_t in_offset; /* added to the problem's */
  size_t out_offset;
  const double* scale; /* multiplies the problem's; null: 1 */
  size_t scalar_count;
  const double* scalars; /* for the callbacks */
  int direction;         /* 0: as planned */
  int reserved;          /* 0 */
} clproof_fft_arguments;

typedef struct clproof_fft_plan clproof_fft_plan;

/* NOLINTEND(modernize-use-using) */

/* Both compile kernels. On failure, *plan is null. The text form covers every kind of problem, such as
   "transpose,f32,37x101". */
clproof_fft_status clproof_fft_plan_array(cl_context context, cl_device_id device,
                                          const clproof_fft_array* problem, unsigned flags,
                                          clproof_fft_plan** plan);
clproof_fft_status clproof_fft_plan_text(cl_context context, cl_device_id device, const char* problem,
                                         unsigned flags, clproof_fft_plan** plan);

/* Gives another plan, with the same kernels and these arguments. It compiles nothing. Destroy both, in any
   order. On failure, *adjusted is null. */
clproof_fft_status clproof_fft_with(const clproof_fft_plan* plan, const clproof_fft_arguments* arguments,
                                    clproof_fft_plan** adjusted);

/* Starts one execution after the events of `wait_for`. If `done` is not null, it receives the event that
   ends the execution, which the caller releases. Any thread may enqueue a plan at any time. */
clproof_fft_status clproof_fft_enqueue(const clproof_fft_plan* plan, cl_command_queue queue,
                                       const clproof_fft_buffers* buffers, cl_uint wait_count,
                                       const cl_event* wait_for, cl_event* done);

/* Executions that are under way still finish. The plan may be null. */
void clproof_fft_destroy(clproof_fft_plan* plan);

/* The device memory that each execution takes, and the steps for people. The text lives as long as the plan.
   A null plan gives 0 and "". */
size_t clproof_fft_scratch_bytes(const clproof_fft_plan* plan);
const char* clproof_fft_describe(const clproof_fft_plan* plan);

/* Of the calling thread's last call that failed: why, with any build log, and the driver's code if the status
   was CLPROOF_FFT_OPENCL_ERROR. The text lives until that thread's next failure. */
const char* clproof_fft_last_error(void);
cl_int clproof_fft_last_opencl_error(void);

#ifdef __cplusplus
}
#endif

#endif
