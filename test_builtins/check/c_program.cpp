#include "check/c_program.hpp"

#include <fmt/core.h>

#include "device/driver_habits.hpp"
#include "device/kernel_source.hpp"
#include "text/strings.hpp"

namespace clproof::builtins {
namespace {

// Enough for a driver to vectorise across work-items.
constexpr std::size_t kGroups = 32;

constexpr std::string_view kRuntime = R"(
enum { REGION = 128 * (ITEMS + 3), POISON = 0x7b };
#define AT(k, skew) ((k) * REGION + 128 + (skew))

static unsigned char in[4 * REGION], out[3 * REGION];
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;

static void check(cl_int code, const char* call) {
  if (code == CL_SUCCESS) return;
  fprintf(stderr, "%s failed with %d\n", call, code);
  exit(2);
}

/* The first device whose name holds `wanted`, or else the first of all. */
static cl_device_id find_device(const char* wanted) {
  cl_platform_id platforms[64];
  cl_device_id devices[64], first = NULL;
  cl_uint platform_count = 0, device_count = 0;
  check(clGetPlatformIDs(64, platforms, &platform_count), "clGetPlatformIDs");
  for (cl_uint p = 0; p < platform_count && p < 64; ++p) {
    if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 64, devices, &device_count)) continue;
    for (cl_uint d = 0; d < device_count && d < 64; ++d) {
      char name[1024] = "";
      clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name - 1, name, NULL);
      if (strstr(name, wanted) != NULL) return devices[d];
      if (first == NULL) first = devices[d];
    }
  }
  check(first == NULL ? CL_DEVICE_NOT_FOUND : CL_SUCCESS, "clGetDeviceIDs");
  return first;
}

static void build(int argc, char** argv) {
  static char text[65536];
  cl_int code;
  setvbuf(stdout, NULL, _IONBF, 0);
  device = find_device(argc > 1 ? argv[1] : device_name);
  check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof text - 1, text, NULL), "clGetDeviceInfo");
  printf("device: %s\n", text);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
  check(code, "clCreateContext");
  queue = clCreateCommandQueue(context, device, 0, &code);
  check(code, "clCreateCommandQueue");
  program = clCreateProgramWithSource(context, 1, &source, NULL, &code);
  check(code, "clCreateProgramWithSource");
  code = clBuildProgram(program, 1, &device, options, NULL, NULL);
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text - 1, text, NULL);
  if (code != CL_SUCCESS) fputs(text, stderr);
  check(code, "clBuildProgram");
}

/* Runs a kernel on `in`, and leaves its results in `out`. */
static void run(const char* name, cl_uint which, size_t items, const cl_uint at[7]) {
  void* contents[4] = {in, out, out, in};
  const size_t bytes[4] = {sizeof in, sizeof out, sizeof out, 256 + 32 * GROUP};
  size_t group = items < GROUP ? items : GROUP, limit = GROUP;
  cl_mem buffers[4];
  cl_int code;
  cl_kernel kernel = clCreateKernel(program, name, &code);
  check(code, "clCreateKernel");
  clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
  while (group > 1 && group > limit) group /= 2;
  memset(out, POISON, sizeof out);
  for (cl_uint k = 0; k < 4; ++k) {
    buffers[k] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes[k], contents[k], &code);
    check(code, "clCreateBuffer");
    check(clSetKernelArg(kernel, k, sizeof(cl_mem), &buffers[k]), "clSetKernelArg");
  }
  check(clSetKernelArg(kernel, 4, sizeof which, &which), "clSetKernelArg");
  for (cl_uint k = 0; k < 7; ++k) check(clSetKernelArg(kernel, 5 + k, sizeof *at, &at[k]), "clSetKernelArg");
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL),
        "clEnqueueNDRangeKernel");
  check(clEnqueueReadBuffer(queue, buffers[1], CL_TRUE, 0, sizeof out, out, 0, NULL, NULL),
        "clEnqueueReadBuffer");
  for (cl_uint k = 0; k < 4; ++k) clReleaseMemObject(buffers[k]);
  clReleaseKernel(kernel);
}

)";

std::string c_lines(std::string_view text) {
  std::string lines;
  for (const auto& line : text::split(text::trim(text), '\n')) {
    std::string literal = c_string(line);
    lines += "\n    " + literal.insert(literal.size() - 1, "\\n");
  }
  return lines;
}

}  // namespace

// Octal escapes keep any text from ending the literal, or forming a trigraph.
std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const bool is_plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    const bool is_risky = letter == '?' && literal.back() == '?';
    literal += is_plain && !is_risky ? std::string(1, letter)
                                     : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  return literal + "\"";
}

std::string c_beginning(const std::string& comment, const ocl::DeviceFacts& device,
                        const std::string& options, const std::string& source) {
  const std::size_t group = habits_of(device).group_size;
  return fmt::format(
      "{}\n// Build with: cc THIS_FILE -lOpenCL\n// An argument picks the device by a part of its name.\n\n"
      "#define CL_TARGET_OPENCL_VERSION 110\n#include <CL/cl.h>\n"
      "#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\n"
      "const char device_name[] = {};\nconst char driver_version[] = {};\n\n"
      "static const char options[] = {};\nstatic const char* source ={};\n\n"
      "enum {{ GROUP = {}, ITEMS = {} }};{}",
      text::indent(comment, "// "), c_string(device.name),
      c_string(device.platform_name + " " + device.driver_version), c_string(options), c_lines(source), group,
      group * kGroups, kRuntime);
}

std::string c_offsets(const Operation& operation) {
  std::vector<std::string> offsets;
  const auto add = [&](const std::vector<Port>& ports, std::size_t count) {
    for (std::size_t k = 0; k < count; ++k)
      offsets.push_back(k < ports.size() ? fmt::format("AT({}, {})", k, ports[k].skew) : "0");
  };
  add(operation.operands, kOperandOffsets);
  add(operation.results, kResultOffsets);
  return "{" + text::join(offsets, ", ") + "}";
}

std::string_view c_items(const Operation& operation) {
  if (operation.role == Role::kSingleItem) return "1";
  return operation.reads_constant_memory ? "GROUP" : "ITEMS";
}

}  // namespace clproof::builtins
