#include "check/c_program.hpp"

#include <fmt/format.h>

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

/* Runs a kernel on `in`, and leaves its results in `out`. */
static void run(const char* name, cl_uint which, size_t items, const cl_uint at[7]) {
  void* contents[4] = {in, out, out, in};
  const size_t bytes[4] = {sizeof in, sizeof out, sizeof out, 256 + 128 * GROUP};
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

}  // namespace

std::string c_beginning(const std::string& comment, const ocl::DeviceFacts& device,
                        const ProgramText& program) {
  return fmt::format("{}enum {{ GROUP = {}, ITEMS = {} }};{}",
                     c_program_start(comment, device, program.build), program.group_size,
                     program.group_size * kGroups, kRuntime);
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
