#include "reproducer/c_program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cstring>

#include "cases/c_program.hpp"
#include "clproof/ocl/checked.hpp"

namespace clproof {
namespace {

constexpr std::string_view kTypes =
    R"(/* The buffers are the input, its imaginary parts, the same of the output, the callbacks' data and the scratch. */
enum { BUFFERS = 7, END = -1, ONE = -2, INTEGER = -3 };
enum { NATIVE, HALF, BFLOAT16, INT16 };
struct table {
  const uint32_t* words;
  size_t bytes;
};
struct step {
  const char* kernel;
  size_t groups, group_size;
  long long arguments[64]; /* a buffer, a table after them, the real number 1, or INTEGER less a whole number */
};
struct value {
  size_t buffer, offset;
  long double right;
  double weight;
};

)";

constexpr std::string_view kMain = R"(
static unsigned char* contents[BUFFERS];
static cl_mem buffers[BUFFERS + sizeof tables / sizeof *tables];

/* The input's values are exact in any encoding. */
static void put(void* buffer, size_t at, real value) {
  union { float value; uint32_t bits; } number;
  number.value = (float)value;
  if (INPUT_ENCODING == NATIVE) ((real*)buffer)[at] = value;
  if (INPUT_ENCODING == INT16) ((int16_t*)buffer)[at] = (int16_t)value;
  if (INPUT_ENCODING == BFLOAT16) ((uint16_t*)buffer)[at] = (uint16_t)(number.bits >> 16);
  if (INPUT_ENCODING == HALF)
    ((uint16_t*)buffer)[at] = value == 0 ? 0 : (uint16_t)((number.bits >> 16 & 0x8000) + (number.bits << 1 >> 14) - 0x1c000);
}

/* `spacing` is that of 16-bit values there, and otherwise 0. */
static real get(const void* buffer, size_t at, double* spacing) {
  const int fraction_bits = OUTPUT_ENCODING == HALF ? 10 : 7;
  int bits, steps;
  *spacing = 0;
  if (OUTPUT_ENCODING == NATIVE) return ((const real*)buffer)[at];
  bits = ((const uint16_t*)buffer)[at];
  *spacing = OUTPUT_ENCODING == HALF ? 0x1p-24 : 0x1p-133;
  for (steps = bits & 0x7fff; steps >= 2 << fraction_bits; steps -= 1 << fraction_bits) *spacing *= 2;
  return (real)(steps * *spacing * (bits >> 15 ? -1 : 1));
}

static void fill_buffers(void) {
  for (size_t k = 0; k < BUFFERS; ++k) {
    contents[k] = memset(malloc(bytes[k] + 1), POISON, bytes[k]);
    for (uint32_t at = 0; (k == 4 || k == 5) && at < bytes[k] / 4; ++at)
      ((uint32_t*)contents[k])[at] = at * 0x9E3779B1u >> 30 << 30;
  }
  for (size_t element = 0; element < elements; ++element) {
    size_t address = offset;
    for (size_t axis = 0, rest = element; axis < sizeof counts / sizeof *counts; rest /= counts[axis++])
      address += rest % counts[axis] * strides[axis];
    for (size_t part = 0; part < PARTS; ++part)
      put(contents[IS_PLANAR ? part : 0], IS_PLANAR ? address : address * PARTS + part, input_value(element, part));
  }
}

static void create_buffers(void) {
  cl_int code;
  for (size_t k = 0; k < BUFFERS; ++k) buffers[k] = bytes[k] == 0 ? NULL : guarded_buffer(contents[k], bytes[k]);
  for (size_t k = 0; tables[k].bytes != 0; ++k) {
    buffers[BUFFERS + k] = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, tables[k].bytes, (void*)tables[k].words, &code);
    check(code, "clCreateBuffer");
  }
}

static void launch(cl_program from, const struct step* step) {
  const size_t items = step->groups * step->group_size;
  const real one = 1;
  cl_int code;
  cl_kernel kernel = clCreateKernel(from, step->kernel, &code);
  check(code, "clCreateKernel");
  for (cl_uint k = 0; step->arguments[k] != END; ++k) {
    const long long argument = step->arguments[k];
    const cl_ulong integer = (cl_ulong)(INTEGER - argument);
    code = argument >= 0     ? clSetKernelArg(kernel, k, sizeof(cl_mem), &buffers[argument])
           : argument == ONE ? clSetKernelArg(kernel, k, sizeof one, &one)
                             : clSetKernelArg(kernel, k, sizeof integer, &integer);
    check(code, "clSetKernelArg");
  }
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &step->group_size, 0, NULL, NULL), "launching");
  check(clFinish(queue), "clFinish");
}

static int count_wrong(void) {
  int wrong = count_stray_writes();
  long double errors = 0, energy = 0;
  for (size_t k = 0; k < BUFFERS; ++k) {
    if (bytes[k] != 0) check(clEnqueueReadBuffer(queue, buffers[k], CL_TRUE, 0, bytes[k], contents[k], 0, NULL, NULL), "reading");
  }
  for (size_t k = 0; k < sizeof values / sizeof *values; ++k) {
    const struct value value = values[k];
    double spacing;
    const real got = get(contents[value.buffer], value.offset, &spacing);
    const long double error = got / value.weight - value.right;
    const double limit = largest_error + spacing / 2 / (value.weight < 0 ? -value.weight : value.weight);
    errors += error * error;
    energy += value.right * value.right;
    if (!(error <= limit && -error <= limit) && ++wrong <= 10)
      printf("scalar %zu of buffer %zu: got %.17g, expected %.17Lg\n", value.offset, value.buffer, got, value.right * value.weight);
  }
  if (wrong == 0 && l2_error != 0 && errors > energy * l2_error * l2_error)
    wrong = 0 < printf("the relative L2 error is above %g\n", l2_error);
  return wrong;
}

int main(int argc, char** argv) {
  const size_t count = sizeof steps / sizeof *steps, optimised = argc > 2 ? (size_t)atoi(argv[2]) : count;
  int wrong;
  build(argc, argv);
  fill_buffers();
  create_buffers();
  for (size_t k = 0; k < count; ++k) {
    if (k == optimised) {
      char* more = malloc(sizeof options + 16);
      sprintf(more, "%s -cl-opt-disable", options);
      program = compile(more);
    }
    printf("step %zu: %s\n", k + 1, steps[k].kernel);
    launch(program, &steps[k]);
  }
  wrong = count_wrong();
  printf("%d wrong values\n", wrong);
  return wrong != 0;
}
)";

std::string declare_buffers(const Experiment& experiment) {
  const DataLayout& layout = experiment.layout;
  const Side& input = layout.input;
  std::vector<std::size_t> bytes;
  for (const Side* side : {&input, &layout.output}) {
    const std::size_t size = side == &input || !layout.in_place ? layout.buffer_bytes(*side) : 0;
    bytes.insert(bytes.end(), {size, side->planes() == 2 ? size : 0});
  }
  bytes.insert(bytes.end(), {layout.has_pre ? input.extent() * sizeof(cl_uint) : 0,
                             layout.has_post ? layout.output.extent() * sizeof(cl_uint) : 0,
                             experiment.listing.scratch_bytes});
  const std::vector<std::ptrdiff_t> strides(input.strides.begin(), input.strides.end());
  return fmt::format(
      "typedef {} real;\nstatic const size_t bytes[BUFFERS] = {{{}}};\n\n/* Of the input. */\n"
      "enum {{ PARTS = {}, IS_PLANAR = {:d}, IS_HERMITIAN = {:d} }};\n"
      "static const int INPUT_ENCODING = {}, OUTPUT_ENCODING = {};\n"
      "static const size_t counts[] = {{{}}}, strides[] = {{{}}}, offset = {}, elements = {};\n\n{}\n",
      layout.precision == fft::Precision::kSingle ? "float" : "double", fmt::join(bytes, ", "),
      input.components(), input.planes() == 2, fft::is_hermitian(input.format),
      static_cast<int>(input.encoding), static_cast<int>(layout.output.encoding),
      fmt::join(input.counts, ", "), fmt::join(strides, ", "), input.offset, input.size(), kInputInC);
}

// The program holds the further inputs as tables.
fft::Listing with_constants(const Experiment& experiment) {
  using Argument = fft::Listing::Argument;
  fft::Listing listing = experiment.listing;
  for (const auto& [buffer, bytes] : experiment.answer.constants) {
    bool is_used = false;
    for (fft::Listing::Step& step : listing.steps) {
      for (Argument& argument : step.arguments) {
        if (argument.kind != Argument::kBuffer || argument.index != buffer) continue;
        argument = {Argument::kTable, listing.tables.size()};
        is_used = true;
      }
    }
    if (is_used) listing.tables.emplace_back([contents = bytes] { return contents; });
  }
  return listing;
}

std::string declare_steps(const fft::Listing& listing) {
  std::string text = "static const struct step steps[] = {\n";
  std::size_t serial = 0;
  for (const auto& [info, arguments] : listing.steps) {
    ++serial;
    text += fmt::format("    {{{}, {}, {}, {{", c_string(info.kernel), info.groups, info.group_size);
    for (const auto& [kind, index] : arguments) {
      // In the order of the kinds. Steps may have their flags in one place, so each has its own serial
      // number.
      constexpr std::array kForms{"{}, ", "BUFFERS + {}, ", "INTEGER - {1}, ", "INTEGER - {0}, ", "ONE, "};
      text += fmt::format(fmt::runtime(kForms.at(kind)), index, serial);
    }
    text += "END}},\n";
  }
  return text + "};\n\n";
}

std::string declare_tables(const fft::Listing& listing) {
  constexpr std::size_t kWordsInLine = 10;
  std::string arrays;
  std::string list;
  for (std::size_t number = 0; number < listing.tables.size(); ++number) {
    const std::vector<std::byte> bytes = listing.tables[number]();
    std::vector<std::uint32_t> words(ceil_div(bytes.size(), sizeof(std::uint32_t)));
    std::memcpy(words.data(), bytes.data(), bytes.size());
    arrays += fmt::format("static const uint32_t table_{}[] = {{", number);
    for (std::size_t k = 0; k < words.size(); ++k)
      arrays += fmt::format("{}{:#x},", k % kWordsInLine == 0 ? "\n    " : " ", words[k]);
    arrays += "};\n";
    list += fmt::format("{{table_{}, {}}}, ", number, bytes.size());
  }
  return fmt::format("{}static const struct table tables[] = {{{}{{NULL, 0}}}};\n\n", arrays, list);
}

std::string declare_answer(const Experiment& experiment) {
  constexpr std::size_t kValuesInLine = 3;
  const auto& [values, constants, largest_error, l2_error] = experiment.answer;
  const int digits = experiment.layout.precision == fft::Precision::kSingle ? 11 : 19;
  std::string text = fmt::format(
      "static const double largest_error = {}, l2_error = {};\nstatic const struct value values[] = {{",
      largest_error, l2_error);
  for (std::size_t k = 0; k < values.size(); ++k) {
    const auto& [plane, offset, right, weight] = values[k];
    // An exact answer needs every digit.
    text += fmt::format("{}{{{}, {}, {:.{}e}L, {}}},", k % kValuesInLine == 0 ? "\n    " : " ",
                        plane + (experiment.layout.in_place ? 0 : 2), offset, right,
                        largest_error == 0 ? 24 : digits, weight);
  }
  return text + "};\n";
}

}  // namespace

std::string transform_program(const std::string& comment, const ocl::DeviceFacts& device,
                              const Experiment& experiment) {
  const fft::Listing listing = with_constants(experiment);
  return fmt::format("{}{}{}{}{}{}{}{}", c_program_start(comment, device, experiment.build),
                     kGuardedBuffersInC, kTypes, declare_buffers(experiment), declare_steps(listing),
                     declare_tables(listing), declare_answer(experiment), kMain);
}

}  // namespace clproof
