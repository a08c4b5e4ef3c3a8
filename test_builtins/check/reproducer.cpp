#include "check/reproducer.hpp"

#include <fmt/core.h>

#include "device/driver_habits.hpp"
#include "device/kernel_source.hpp"
#include "text/strings.hpp"

namespace clproof::builtins {
namespace {

// Enough for a driver to vectorise across work-items.
constexpr std::size_t kGroups = 32;

// The part that is the same in every reproducer.
constexpr std::string_view kProgram = R"(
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

int main(int argc, char** argv) {
  static unsigned char in[4 * REGION], out[3 * REGION];
  static char text[65536];
  cl_int code;
  cl_device_id device = find_device(argc > 1 ? argv[1] : device_name);
  check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof text - 1, text, NULL), "clGetDeviceInfo");
  printf("device: %s\n", text);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
  check(code, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &code);
  check(code, "clCreateCommandQueue");
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &code);
  check(code, "clCreateProgramWithSource");
  code = clBuildProgram(program, 1, &device, options, NULL, NULL);
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text - 1, text, NULL);
  if (code != CL_SUCCESS) fputs(text, stderr);
  check(code, "clBuildProgram");
  cl_kernel kernel = clCreateKernel(program, "reproduce", &code);
  check(code, "clCreateKernel");

  /* Every work-item gets the same operands. */
  for (size_t k = 0; k < sizeof operands / sizeof *operands; ++k) {
    const size_t size = operand_bytes[k];
    for (size_t i = 0; i < ITEMS; ++i) memcpy(in + k * REGION + i * size, operands[k], size);
  }
  memset(out, 0x7b, sizeof out);
  void* contents[4] = {in, out, out, in};
  const size_t bytes[4] = {sizeof in, sizeof out, sizeof out, USES_CONSTANT ? ITEMS * sizeof a : 4};
  cl_mem buffers[4];
  for (cl_uint k = 0; k < 4; ++k) {
    buffers[k] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes[k], contents[k], &code);
    check(code, "clCreateBuffer");
    check(clSetKernelArg(kernel, k, sizeof(cl_mem), &buffers[k]), "clSetKernelArg");
  }
  const cl_uint numbers[8] = {0, 0, REGION, 2 * REGION, 3 * REGION, 0, REGION, 2 * REGION};
  for (cl_uint k = 0; k < 8; ++k) {
    check(clSetKernelArg(kernel, 4 + k, sizeof(cl_uint), &numbers[k]), "clSetKernelArg");
  }
  const size_t items = ITEMS, group = GROUP;
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL),
        "clEnqueueNDRangeKernel");
  check(clEnqueueReadBuffer(queue, buffers[1], CL_TRUE, 0, sizeof out, out, 0, NULL, NULL),
        "clEnqueueReadBuffer");

  for (size_t i = 0; i < ITEMS; ++i) {
    result_bits got;
    memcpy(&got, out + RESULT_AT(i), sizeof got);
    if (IS_RIGHT(got, out, i)) continue;
    printf("WRONG: work-item %zu gives the bits 0x%llx; expected %s\n", i, (unsigned long long)got,
           expectation);
    return 1;
  }
  puts(verdict_if_right);
  return 0;
}
)";

// Octal escapes keep any text from ending the literal, or forming a trigraph.
std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const bool is_plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != '?';
    literal +=
        is_plain ? std::string(1, letter) : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  return literal + "\"";
}

std::string c_lines(std::string_view text) {
  std::string lines;
  for (const auto& line : text::split(text::trim(text), '\n')) {
    std::string literal = c_string(line);
    lines += "\n    " + literal.insert(literal.size() - 1, "\\n");
  }
  return lines;
}

std::string declare_operands(const Operation& operation, const Sample& failure) {
  std::string text;
  std::vector<std::string> names;
  std::size_t first_lane = 0;
  for (const Port& port : operation.operands) {
    names.emplace_back(1, static_cast<char>('a' + names.size()));
    text += fmt::format("static const uint{}_t {}[] = {{\n", facts_of(port.type).bits, names.back());
    for (const Lanes& point : failure.item) {
      for (std::size_t lane = first_lane; lane < first_lane + port.lanes; ++lane) {
        text += fmt::format("    {:#x}u, /* {} {} */\n", point[lane], type_name(port.type),
                            decimal_text(port.type, point[lane]));
      }
    }
    text += "};\n";
    first_lane += port.lanes;
  }
  return text + fmt::format(
                    "static const void* const operands[] = {{{}}};\n"
                    "static const size_t operand_bytes[] = {{sizeof {}}};\n",
                    text::join(names, ", "), text::join(names, ", sizeof "));
}

// Asks the oracle which values it would take in the failure's lane.
class Acceptance {
 public:
  Acceptance(const Trial& trial, const Sample& failure)
      : type(lane_types(trial.operation.results)[failure.verdict.lane]),
        oracle_(trial.oracle),
        failure_(failure),
        results_(failure.results) {
    // Another wrong lane would hide the ruling on this one.
    for (std::size_t tries = 0; tries < kWidths.back(); ++tries) {
      const Verdict verdict = oracle_.decide(failure.operands, results_, Effort::kPrecise);
      if (verdict.outcome == Outcome::kWrong) results_[verdict.lane] = verdict.expected;
    }
  }

  // The last of the right values from the expected one on, in a direction.
  Bits end(std::int64_t direction) const {
    Bits reached = failure_.verdict.expected;
    for (int shift = facts_of(type).bits - 2; shift >= 0 && is_floating(type); --shift) {
      const Bits candidate = neighbour(type, reached, direction * (std::int64_t{1} << shift));
      const bool wrapped = (to_rank(type, candidate) > to_rank(type, reached)) != (direction > 0);
      if (!wrapped && is_right(candidate)) reached = candidate;
    }
    return reached;
  }

  const Type type;

  bool is_right(Bits candidate) const {
    Lanes results = results_;
    results[failure_.verdict.lane] = candidate;
    return oracle_.decide(failure_.operands, results, Effort::kPrecise).outcome == Outcome::kRight;
  }

 private:
  const Oracle& oracle_;
  const Sample& failure_;
  Lanes results_;
};

// Where work-item `i` puts a lane of the failure's results, in C.
std::string offset_of(const Operation& operation, const Sample& failure, std::size_t lane) {
  // Only a pointer's result has a column beyond the first, and then each column has one lane.
  const std::size_t column = operation.results[0].lanes > 1 ? 0 : lane;
  const Port& port = operation.results[column];
  return fmt::format("({} * REGION + ((i) * {} + {}) * {})", column, failure.item.size() * port.lanes,
                     failure.position * port.lanes + lane - column, bytes_of(port.type));
}

bool may_flush_an_operand(const Trial& trial, const Sample& failure) {
  const std::vector<Type> types = lane_types(trial.operation.operands);
  for (std::size_t k = 0; k < types.size(); ++k) {
    if (is_subnormal(types[k], failure.operands[k]) && trial.conditions.may_flush(types[k])) return true;
  }
  return false;
}

// With flushing, the right values of one result depend on the others. So this looks for the wrong ones.
std::string declare_wrong_results(const Trial& trial, const Sample& failure) {
  const Operation& operation = trial.operation;
  const std::vector<Type> types = lane_types(operation.results);
  std::vector<std::string> values;
  std::vector<std::string> differences;
  for (std::size_t lane = 0; lane < types.size() - (operation.results[0].is_padded ? 1 : 0); ++lane) {
    values.push_back(describe_value(types[lane], failure.results[lane]));
    differences.push_back(fmt::format("memcmp(out + {}, &(uint{}_t){{{:#x}u}}, {})",
                                      offset_of(operation, failure, lane), facts_of(types[lane]).bits,
                                      failure.results[lane], bytes_of(types[lane])));
  }
  return fmt::format(
      "static const char expectation[] = {};\n"
      "static const char verdict_if_right[] = \"changed: rerun the case to judge the new result\";\n"
      "#define IS_RIGHT(got, out, i) ({})\n",
      c_string("the result for the operands as given or flushed, which is not " + text::join(values, ", ")),
      text::join(differences, " || \\\n    "));
}

std::string declare_expectation(const Trial& trial, const Sample& failure) {
  if (may_flush_an_operand(trial, failure)) return declare_wrong_results(trial, failure);
  const Acceptance acceptance(trial, failure);
  const Type type = acceptance.type;
  std::string words = describe_value(type, failure.verdict.expected);
  std::string test;
  if (is_nan(type, failure.verdict.expected) && trial.operation.judges_by_kind) {
    words = "a NaN";
    test = fmt::format("(got & {:#x}u) > {:#x}u", top_bit(type) - 1, infinity_bits(type));
  } else if (const Bits low = acceptance.end(-1), high = acceptance.end(1); low == high) {
    test = fmt::format("got == {:#x}u", low);
  } else {
    words += fmt::format(", or any from {} to {}", exact_text(type, low), exact_text(type, high));
    // Floating bits order as sign and magnitude.
    test = ((low ^ high) & top_bit(type)) == 0
               ? fmt::format("got >= {:#x}u && got <= {:#x}u", std::min(low, high), std::max(low, high))
               : fmt::format("got <= {:#x}u || (got >= {:#x}u && got <= {:#x}u)", high, top_bit(type), low);
  }
  // A subnormal result may be flushed.
  for (const Bits zero : {Bits{0}, top_bit(type)}) {
    if (is_floating(type) && acceptance.is_right(zero))
      test = fmt::format("({}) || got == {:#x}u", test, zero);
  }
  return fmt::format(
      "static const char expectation[] = {};\nstatic const char verdict_if_right[] = \"right\";\n"
      "#define IS_RIGHT(got, out, i) ({})\n",
      c_string(words), test);
}

std::string declare_launch(const Trial& trial, const Sample& failure, std::size_t group) {
  const Operation& operation = trial.operation;
  if (operation.role == Role::kSingleItem) group = 1;
  const bool is_small = operation.role == Role::kSingleItem || operation.reads_constant_memory;
  return fmt::format(
      "enum {{ GROUP = {}, ITEMS = {}, REGION = 128 * ITEMS, USES_CONSTANT = {:d} }};\n"
      "typedef uint{}_t result_bits;\n#define RESULT_AT(i) {}\n",
      group, is_small ? group : group * kGroups, operation.reads_constant_memory,
      facts_of(lane_types(operation.results)[failure.verdict.lane]).bits,
      offset_of(operation, failure, failure.verdict.lane));
}

}  // namespace

std::string write_reproducer(const Trial& trial, const Sample& failure) {
  const ocl::DeviceFacts& device = trial.conditions.device;
  const Function& function = *trial.subject.function;
  const Verdict& verdict = failure.verdict;
  const Type type = lane_types(trial.operation.results)[verdict.lane];
  const std::size_t group = habits_of(device).group_size;
  const std::string source =
      preamble(habits_of(device), function.uses(Type::kDouble), function.uses(Type::kHalf)) +
      kernel_source("reproduce", {trial.operation.overloads[failure.overload].body}, group);
  // Only clproof's own text goes in the comment; the driver's stays in literals.
  return fmt::format(
             "// {}\n//   expected {}\n//   got      {}\n//   rule     {}\n//\n"
             "// Found by clproof's case {}.\n// Build with: cc THIS_FILE -lOpenCL\n"
             "// An argument picks the device by a part of its name. Exits 1 if the result is wrong.\n\n"
             "#define CL_TARGET_OPENCL_VERSION 110\n#include <CL/cl.h>\n"
             "#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\n"
             "const char device_name[] = {};\nconst char driver_version[] = {};\n\n"
             "static const char options[] = {};\nstatic const char* source ={};\n\n",
             locate(trial.operation, failure), describe_value(type, verdict.expected),
             describe_value(type, failure.results[verdict.lane]), verdict.rule, trial.context.name,
             c_string(device.name), c_string(device.platform_name + " " + device.driver_version),
             c_string(build_options(device, trial.subject.mode, function.needs_newest_language)),
             c_lines(source)) +
         declare_operands(trial.operation, failure) + "\n" + declare_expectation(trial, failure) + "\n" +
         declare_launch(trial, failure, group) + std::string(kProgram);
}

}  // namespace clproof::builtins
