#include "client/arguments.hpp"

#include <array>
#include <limits>
#include <stdexcept>

#include "checks/given_fft.hpp"
#include "cli/command_line.hpp"
#include "clproof/ocl/checked.hpp"
#include "text/strings.hpp"
#include "transform_checks/fft_traits.hpp"
#include "transform_checks/given_problem.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof::fft_checks {
namespace {

constexpr std::size_t kMost = std::numeric_limits<std::size_t>::max();
constexpr std::size_t kMostSamples = 1000000;

constexpr const char* kExamples = R"(Examples:
  fft_client -x 50 -y 100 --double
  fft_client -x 192 -y 108 --inLayout 5 --outLayout 3
  fft_client -x 512 -b 100 -p 50
  fft_client --problem r2c,f64,1009,batch=64,out_of_place --library clproof -p 20)";

struct SideFlags {
  std::size_t format = 1;
  Axes strides{1, 0, 0, 0};  // 0: follows from the one before
};

struct ProblemFlags {
  Axes counts{1024, 1, 1, 1};
  SideFlags input;
  SideFlags output;
  bool out_of_place = false;
  bool is_double = false;
  bool inverse = false;

  fft::Layout layout(const SideFlags& side, std::size_t rank) const {
    const auto format = static_cast<fft::Format>(side.format - 1);
    Axes extents = counts;
    if (fft::is_hermitian(format)) extents[0] = 1 + counts[0] / 2;
    if (format == fft::Format::kReal && !out_of_place) extents[0] = checked_mul(2, 1 + counts[0] / 2);
    Axes strides = side.strides;
    for (std::size_t axis = 1; axis < strides.size(); ++axis) {
      if (strides[axis] == 0) strides[axis] = checked_mul(extents[axis - 1], strides[axis - 1]);
    }
    return {
        format, {strides.begin(), strides.begin() + static_cast<std::ptrdiff_t>(rank)}, strides[kBatchAxis]};
  }

  fft::Problem problem() const {
    const std::size_t rank = counts[2] > 1 ? 3 : counts[1] > 1 ? 2 : 1;
    fft::Problem made{
        .lengths = {counts.begin(), counts.begin() + static_cast<std::ptrdiff_t>(rank)},
        .batch = counts[kBatchAxis],
        .precision = is_double ? fft::Precision::kDouble : fft::Precision::kSingle,
        .direction = inverse ? fft::GivenDirection(fft::Direction::kBackward) : fft::GivenDirection(),
        .placement = out_of_place ? fft::Placement::kOutOfPlace : fft::Placement::kInPlace,
        .input = layout(input, rank),
        .output = layout(output, rank)};
    if (!out_of_place && !is_real(made))
      made.output = {made.output.format, made.input.strides, made.input.distance};
    if (!is_forward(made)) made.scale = 1 / static_cast<double>(points_of(made));
    return made;
  }
};

fft::Problem checked_problem(const ProblemFlags& flags) {
  try {
    fft::Problem problem = flags.problem();
    require_checkable(problem);
    return problem;
  } catch (const std::overflow_error& error) {
    throw cli::UsageError(error.what());
  }
}

void add_side_flags(cli::CommandLine& line, SideFlags& side, const std::string& word) {
  const std::string letter = word.substr(0, 1);
  line.number("--" + word + "Layout", side.format, 1, 5,
              "1 interleaved, 2 planar, 3 Hermitian interleaved, 4 Hermitian planar, 5 real");
  line.number("--" + letter + "sX", side.strides[0], 1, kMost, "Stride along X of the " + word + "put");
  line.number("--" + letter + "sY", side.strides[1], 0, kMost, "Stride along Y (default: packed)");
  line.number("--" + letter + "sZ", side.strides[2], 0, kMost, "Stride along Z (default: packed)");
  line.number("--" + letter + "D", side.strides[kBatchAxis], 0, kMost, "Distance between batch items");
}

void add_problem_flags(cli::CommandLine& line, ProblemFlags& flags) {
  line.number("-x,--lenX", flags.counts[0], 1, kMost, "Length of the fastest axis (default 1024)");
  line.number("-y,--lenY", flags.counts[1], 1, kMost, "Length of the second axis");
  line.number("-z,--lenZ", flags.counts[2], 1, kMost, "Length of the third axis");
  line.number("-b,--batchSize", flags.counts[kBatchAxis], 1, kMost, "Number of transforms");
  line.flag("-o,--outPlace", flags.out_of_place, "Out of place");
  line.flag("--double", flags.is_double, "Double precision");
  line.flag("--inv", flags.inverse, "Backward, scaled by 1/N");
  add_side_flags(line, flags.input, "in");
  add_side_flags(line, flags.output, "out");
}

struct DeviceFlags {
  bool gpu = false;
  bool cpu = false;
  bool all = false;

  void add(cli::CommandLine& line, ocl::DeviceFilter& filter) {
    line.flag("-g,--gpu", gpu, "Use a GPU");
    line.flag("-c,--cpu", cpu, "Use a CPU");
    line.flag("-a,--all", all, "Use any type of device");
    line.option("--platform", "N", "A platform, from 0", [&](const std::string& text) {
      filter.platform_index = cli::parse_in_range(text, 0, kMost);
    });
    line.option("--device", "N|TEXT", "A device, from 0, or part of its name", [&](const std::string& text) {
      const auto index = text::parse_number<std::size_t>(text);
      if (index) filter.device_index = index;
      filter.text = index ? "" : text;
    });
    line.words("FILTER", "pid<N>, id<N> or a device type, as for the suites", [&](const std::string& word) {
      if (!filter.take_word(word)) throw cli::UsageError("'" + word + "' is not a device filter");
    });
  }

  void apply(ocl::DeviceFilter& filter) const {
    if (gpu && cpu) throw cli::UsageError("--gpu and --cpu exclude each other");
    if (all) filter.type = CL_DEVICE_TYPE_ALL;
    if (gpu || cpu) filter.type = gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
    filter.take_environment();
  }
};

}  // namespace

std::optional<ClientArguments> parse_client_arguments(int argc, const char* const* argv) {
  ClientArguments arguments;
  ProblemFlags flags;
  DeviceFlags device_flags;
  std::string given_text;
  bool lds_complex = false;
  bool lds_padding = false;

  cli::CommandLine line("fft_client", "Checks one FFT against FFTW, and times it.", kExamples);
  add_problem_flags(line, flags);
  line.option("--problem", "TEXT", "The problem as text, in place of the options above", given_text);
  line.number("-p,--profile", arguments.samples, 0, kMostSamples, "Time this many executions");
  line.option("--library", "clproof|clfft|vkfft", "The library to use", arguments.library);
  add_kernel_arguments(line, arguments.options);
  line.flag("-d,--dumpKernels", arguments.dump_kernels, "Write clproof's kernels to fft_client.kernels.cl");
  device_flags.add(line, arguments.devices);
  line.flag("-i,--clInfo,--clinfo", arguments.list_devices, "List the devices and stop");
  line.flag("--printChosen", arguments.print_chosen, "Describe the chosen device");
  line.flag("--ldsComplex", lds_complex, "");
  line.flag("--ldsPadding", lds_padding, "");
  for (const char* name : {"--xFactor", "--ldsFraction", "--cacheSize"}) {
    line.option(name, "N", "",
                [&arguments, name](const std::string&) { arguments.obsolete.emplace_back(name); });
  }
  if (!line.parse(argc, argv)) return std::nullopt;

  if (lds_complex) arguments.obsolete.emplace_back("--ldsComplex");
  if (lds_padding) arguments.obsolete.emplace_back("--ldsPadding");
  device_flags.apply(arguments.devices);
  arguments.problem = given_text.empty() ? checked_problem(flags) : given_fft(given_text);
  if (!given_text.empty() && checked_problem(flags) != ProblemFlags().problem()) {
    throw cli::UsageError("--problem cannot be combined with other options that describe the problem");
  }
  return arguments;
}

}  // namespace clproof::fft_checks
