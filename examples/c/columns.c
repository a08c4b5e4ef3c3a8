/* Finds the frequency of a tone in the last column of a real matrix, on the first OpenCL device. */
#define CL_TARGET_OPENCL_VERSION 120

#include <clproof/fft.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 1000, COLUMNS = 3, BINS = ROWS / 2 + 1 };

static void require(int condition, const char* complaint) {
  if (condition) return;
  fprintf(stderr, "%s\n", complaint);
  exit(1);
}

static void check(clproof_fft_status status) {
  require(status == CLPROOF_FFT_SUCCESS, clproof_fft_last_error());
}

int main(void) {
  static float samples[ROWS][COLUMNS];
  static float spectra[BINS][COLUMNS][2];
  for (int n = 0; n < ROWS; ++n) samples[n][COLUMNS - 1] = (float)cos(2 * acos(-1) * 42 * n / ROWS);

  cl_platform_id platforms[16];
  cl_uint count = 0;
  cl_device_id device = NULL;
  clGetPlatformIDs(16, platforms, &count);
  for (cl_uint i = 0; i < count && i < 16 && device == NULL; ++i)
    clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  require(device != NULL, "there is no OpenCL device");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);

  const clproof_fft_dimension dimensions[] = {{ROWS, COLUMNS, COLUMNS}, {COLUMNS, 1, 1}};
  const size_t axis = 0;
  const clproof_fft_array problem = {.size = sizeof problem,
                                     .rank = 2,
                                     .dimensions = dimensions,
                                     .axis_count = 1,
                                     .axes = &axis,
                                     .in_format = CLPROOF_FFT_REAL,
                                     .out_format = CLPROOF_FFT_HERMITIAN_INTERLEAVED,
                                     .placement = CLPROOF_FFT_OUT_OF_PLACE};
  clproof_fft_plan* plan = NULL;
  check(clproof_fft_plan_array(context, device, &problem, 0, &plan));

  const clproof_fft_buffers buffers = {
      .size = sizeof buffers,
      .input = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof samples, samples, NULL),
      .output = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof spectra, NULL, NULL)};
  check(clproof_fft_enqueue(plan, queue, &buffers, 0, NULL, NULL));
  require(clEnqueueReadBuffer(queue, buffers.output, CL_TRUE, 0, sizeof spectra, spectra, 0, NULL, NULL) ==
              CL_SUCCESS,
          "the result could not be read");

  int peak = 0;
  for (int k = 0; k < BINS; ++k) {
    if (spectra[k][COLUMNS - 1][0] > spectra[peak][COLUMNS - 1][0]) peak = k;
  }
  printf("the peak is in bin %d\n", peak);

  clproof_fft_destroy(plan);
  clReleaseMemObject(buffers.input);
  clReleaseMemObject(buffers.output);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
