#include "check/reproducer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "cases/c_program.hpp"
#include "tree/printer.hpp"

namespace clproof::kernels {
namespace {

constexpr std::string_view kRuntime = R"(static cl_kernel kernel;
static cl_mem buffers[64];
static int wrong;

void pass(cl_uint index, void* data, size_t bytes, int is_buffer) {
  if (is_buffer) buffers[index] = guarded_buffer(data, bytes);
  check(clSetKernelArg(kernel, index, is_buffer ? sizeof(cl_mem) : bytes, is_buffer ? &buffers[index] : data), "clSetKernelArg");
}

double half_value(cl_half bits) {
  double size = (bits & 0x7c00) == 0 ? 2 * (bits & 0x3ff) : 0x400 + (bits & 0x3ff);
  return (bits >> 15 ? -size : size) * (1u << (bits >> 10 & 31)) / (1 << 25);
}

/* Each element must lie from `low` to `high`. */
#define CHECK(index, name, low, high, type, format, value)                                                    \
  check(clEnqueueReadBuffer(queue, buffers[index], CL_TRUE, 0, sizeof name, name, 0, NULL, NULL), "reading"); \
  for (size_t k = 0; k < sizeof name / sizeof *name; ++k) {                                                   \
    const type got = value(name[k]);                                                                          \
    if (!(got >= low[k] && got <= high[k]) && ++wrong <= 10)                                                  \
      printf(#name "[%zu]: got " format ", expected " format "\n", k, got, (type)low[k]);                     \
  }

)";

constexpr std::string_view kMain = R"(
int main(int argc, char** argv) {{
  const size_t global[] = {{{}}}, local[] = {{{}}};
  cl_int code;
  build(argc, argv);
  kernel = clCreateKernel(program, "{}", &code);
  check(code, "clCreateKernel");
{}  check(clEnqueueNDRangeKernel(queue, kernel, {}, NULL, global, local, 0, NULL, NULL), "launching");
  check(clFinish(queue), "clFinish");
{}  wrong += count_stray_writes();
  printf("%d wrong values\n", wrong);
  return wrong != 0;
}}
)";

template <class LaneOf>
std::string c_array(const std::string& qualifier, Scalar scalar, const std::string& name,
                    const std::vector<Lane>& lanes, LaneOf lane_of) {
  constexpr std::size_t kLineLength = 100;
  std::string text = fmt::format("static {}cl_{} {}[] = {{", qualifier, Type(scalar).name(), name);
  for (const Lane& lane : lanes) {
    if (text.size() - (text.rfind('\n') + 1) > kLineLength) text += "\n   ";
    text += (text.back() == '{' ? "" : " ") + print_number(scalar, lane_of(lane), true) + ",";
  }
  text.back() = '}';
  return text + ";\n";
}

}  // namespace

std::string c_reproducer(const std::string& comment, const ocl::DeviceFacts& device, const Program& program,
                         const Outcome& expected, const Verdict& verdict) {
  std::string data;
  std::string arguments;
  std::string checks;
  for (std::size_t k = 0; k < program.parameters.size(); ++k) {
    const Parameter& parameter = program.parameters[k];
    const Type type = parameter.type;
    // The prefix keeps the kernel's names apart from the host's.
    const std::string name = "the_" + parameter.name;
    data += c_array("", type.scalar, name, parameter.lanes, std::identity());
    arguments +=
        fmt::format("  pass({0}, {1}, sizeof {1}, {2:d});\n", k, name, parameter.space != Space::kPrivate);
    if (parameter.is_read_only && parameter.name != verdict.wrong_buffer) continue;

    const std::vector<Lane>& right = expected.parameters.at(k).lanes;
    const Scalar scalar = type.scalar == kHalf ? kFloat : type.scalar;
    const bool is_exact = std::ranges::all_of(right, [](const Lane& lane) { return lane.real.is_exact(); });
    const std::string low = name + (is_exact ? "_expected" : "_low");
    data += c_array("const ", scalar, low, right, std::identity());
    if (!is_exact)
      data += c_array("const ", scalar, name + "_high", right,
                      [](const Lane& lane) { return real_lane(lane.real.high); });
    const char* shown = type.is_real()     ? R"(double, "%.17g")"
                        : type.is_signed() ? R"(long long, "%lld")"
                                           : R"(unsigned long long, "%llu")";
    checks += fmt::format("  CHECK({}, {}, {}, {}, {}, {})\n", k, name, low, is_exact ? low : name + "_high",
                          shown, type.scalar == kHalf ? "half_value" : "+");
  }
  const Launch& launch = program.launch;
  std::vector<std::size_t> global;
  for (std::size_t k = 0; k < launch.dimensions; ++k)
    global.push_back(launch.group.at(k) * launch.groups.at(k));
  return c_program_start(comment, device, verdict.build) + kGuardedBuffersInC + std::string(kRuntime) + data +
         fmt::format(kMain, fmt::join(global, ", "),
                     fmt::join(std::span(launch.group).first(launch.dimensions), ", "), kKernelName,
                     arguments, launch.dimensions, checks);
}

}  // namespace clproof::kernels
