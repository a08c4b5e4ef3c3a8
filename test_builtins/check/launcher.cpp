#include "check/launcher.hpp"

#include <fmt/format.h>

#include <set>

#include "check/c_program.hpp"
#include "inputs/draw.hpp"
#include "text/strings.hpp"

namespace clproof::builtins {
namespace {

// A prime, so that each value comes to each lane.
constexpr std::size_t kValues = 23;

constexpr std::string_view kComment =
    R"(The driver crashed, hung, failed a call or wrote out of bounds with this program.
  rule     OpenCL C 6.15 Built-in Functions: each of these calls is valid

Found by clproof. It names each overload before it launches it, and exits 0 if nothing goes wrong.
SIGALRM ends a build or a launch after 300 s; a second argument sets the seconds for a launch.)";

constexpr std::string_view kTypes = R"(struct port {
  size_t lanes, lane_bytes;
  const void* values;
};
struct operation {
  size_t items;
  cl_uint at[7];
  struct port operands[4], results[3];
};
struct launch {
  const char *label, *kernel;
  cl_uint which;
  size_t points_per_item;
  const struct operation* operation;
};

)";

constexpr std::string_view kMain = R"(
static size_t combinations(const struct operation* operation) {
  size_t count = 1;
  for (size_t k = 0; k < 4; ++k) count *= operation->operands[k].lanes != 0 ? VALUES : 1;
  return count;
}

/* The points run through the cross product of the values. */
static void fill(const struct operation* operation, size_t first, size_t points) {
  for (size_t k = 0, period = 1; k < 4; ++k, period *= VALUES) {
    const struct port port = operation->operands[k];
    for (size_t n = 0; n < points * port.lanes; ++n) {
      const size_t value = ((first + n / port.lanes) / period + n % port.lanes) % VALUES;
      memcpy(in + operation->at[k] + n * port.lane_bytes, (const char*)port.values + value * port.lane_bytes,
             port.lane_bytes);
    }
  }
}

static int wrote_astray(const struct operation* operation, size_t points) {
  for (size_t k = 0; k < 3; ++k) {
    const struct port port = operation->results[k];
    memset(out + operation->at[4 + k], POISON, points * port.lanes * port.lane_bytes);
  }
  return out[0] != POISON || memcmp(out, out + 1, sizeof out - 1) != 0;
}

int main(int argc, char** argv) {
  build(argc, argv);
  for (size_t k = 0; k < sizeof launches / sizeof *launches; ++k) {
    const struct launch launch = launches[k];
    const size_t points = launch.operation->items * launch.points_per_item;
    puts(launch.label);
    for (size_t first = 0; first < combinations(launch.operation); first += points) {
      fill(launch.operation, first, points);
      END_AFTER(argc > 2 ? (unsigned)atoi(argv[2]) : 300);
      run(launch.kernel, launch.which, launch.operation->items, launch.operation->at);
      if (!wrote_astray(launch.operation, points)) continue;
      puts("WRONG: it wrote beside its results");
      return 1;
    }
  }
  puts("right");
  return 0;
}
)";

std::string declare_values(Type type) {
  std::vector<Bits> values = special_values(type);
  for (const Bits value : notable_values(type, {})) values.push_back(value);
  std::string text =
      fmt::format("static const uint{}_t {}_values[VALUES] = {{", facts_of(type).bits, type_name(type));
  for (std::size_t k = 0; k < kValues; ++k)
    text += fmt::format("{}{:#x}u,", k % 4 == 0 ? "\n    " : " ", values[k % values.size()]);
  return text + "};\n";
}

std::string ports_text(const std::vector<Port>& ports, bool has_values) {
  std::vector<std::string> texts;
  texts.reserve(ports.size());
  for (const Port& port : ports) {
    texts.push_back(fmt::format("{{{}, {}, {}}}", port.lanes, bytes_of(port.type),
                                has_values ? type_name(port.type) + "_values" : "NULL"));
  }
  return "{" + text::join(texts, ", ") + "}";
}

}  // namespace

std::string write_launcher(const ocl::DeviceFacts& device, const ProgramText& program) {
  std::set<Type> types;
  std::string operations;
  std::string launches;
  std::size_t number = 0;
  std::vector<std::size_t> bodies(program.kernels.size());
  for (const auto& [body, place] : program.places) ++bodies[place.kernel];
  for (const Workload& workload : program.workloads) {
    const Operation& operation = *workload.operation;
    for (const Port& port : operation.operands) types.insert(port.type);
    operations += fmt::format("    {{{}, {},\n     {}, {}}},\n", c_items(operation), c_offsets(operation),
                              ports_text(operation.operands, true), ports_text(operation.results, false));
    for (const Overload& overload : operation.overloads) {
      const ProgramText::Place& place = program.places.at(overload.body);
      // A driver may compile a kernel at its first launch, so any of its overloads may be the cause.
      const std::size_t count = bodies[place.kernel];
      const std::string label =
          overload.label + (count == 1 ? ""
                                       : fmt::format(", one of {} overloads in the kernel {}", count,
                                                     program.kernels[place.kernel]));
      launches +=
          fmt::format("    {{{}, {}, {}, {}, &operations[{}]}},\n", c_string(label),
                      c_string(program.kernels[place.kernel]), place.which, overload.points_per_item, number);
    }
    ++number;
  }
  std::string values = fmt::format("enum {{ VALUES = {} }};\n", kValues);
  for (const Type type : types) values += declare_values(type);
  return fmt::format(
      "{}{}{}\nstatic const struct operation operations[] = {{\n{}}};\n"
      "static const struct launch launches[] = {{\n{}}};\n{}",
      c_beginning(std::string(kComment), device, program), kTypes, values, operations, launches, kMain);
}

}  // namespace clproof::builtins
