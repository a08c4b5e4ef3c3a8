#include "clproof/fft/convolution.hpp"

#include "cases/random.hpp"
#include "planner/planner.hpp"
#include "tests/api_fixture.hpp"
#include "tests/invented_devices.hpp"
#include "tests/refusal.hpp"

namespace clproof::fft {
namespace {

// A point of the full linear result, by its definition.
std::complex<float> linear(const Values& signal, Values kernel, Product product, std::size_t point) {
  if (product == Product::kCorrelation) {
    std::ranges::reverse(kernel);
    for (auto& value : kernel) value = std::conj(value);
  }
  std::complex<float> sum;
  for (std::size_t i = 0; i < kernel.size(); ++i) {
    if (point >= i && point - i < signal.size()) sum += kernel[i] * signal[point - i];
  }
  return sum;
}

TEST_F(Api, LinearConvolutionsAndCorrelationsKeepWhatSciPyKeeps) {
  struct Row {
    Product product;
    Boundary boundary;
    std::size_t kernel, first, kept;
  };
  using enum Product;
  using enum Boundary;
  constexpr std::size_t kSignal = 11;
  Random random(1, "convolution");
  const auto upload = [&](Values& values) {
    for (auto& value : values) value = {random.signed_unit<float>(), random.signed_unit<float>()};
    ocl::Buffer buffer = impulse(values.size(), 0);
    ocl::write_buffer(device_.queue.get(), buffer.get(), std::as_bytes(std::span(values)));
    return buffer;
  };
  for (const Row& row : {Row{kConvolution, kFull, 6, 0, 16}, Row{kCorrelation, kFull, 4, 0, 14},
                         Row{kConvolution, kSame, 14, 6, 11}, Row{kCorrelation, kSame, 4, 1, 11},
                         Row{kCorrelation, kValid, 5, 4, 7}}) {
    const ConvolutionProblems problems =
        problems_of({{kSignal}, {}, {row.kernel}, row.boundary, row.product, Format::kInterleaved});
    ASSERT_THAT(extents(problems.signal, Side::kOutput), ::testing::ElementsAre(row.kept));
    Values signal(kSignal);
    Values kernel(row.kernel);
    const ocl::Buffer spectrum = ocl::create_buffer(device_.context.get(), spectrum_bytes(problems.signal));
    const ocl::Buffer output = impulse(row.kept, 0);
    make_plan(device_.context.get(), device_.id, problems.kernel, {.cache = nullptr})
        .submit(device_.queue.get(), {.input = upload(kernel).get(), .output = spectrum.get()});
    make_plan(device_.context.get(), device_.id, problems.signal, {.cache = nullptr})
        .submit(device_.queue.get(),
                {.input = upload(signal).get(), .output = output.get(), .spectrum = spectrum.get()});
    const Values result = contents(output);
    for (std::size_t k = 0; k < row.kept; ++k)
      EXPECT_LT(std::abs(result[k] - linear(signal, kernel, row.product, row.first + k)), 1e-5) << row.kernel;
  }
}

TEST(Convolution, BadOnesAreRefusedWithTheirCause) {
  for (const auto& entry : std::initializer_list<std::pair<Convolution, const char*>>{
           {{{8}, {}, {9}, Boundary::kValid}, "longer than the signal"},
           {{{8}, {}, {9}, Boundary::kCircular}, "longer than the signal"},
           {{{8}, {}, {2, 2}}, "number of dimensions"},
           {{{8}, {}, {0}}, "zero"},
           {{{4, 8}, {1}, {3, 2}}, "3 kernels along dimension 0"}}) {
    EXPECT_THAT([&] { problems_of(entry.first); }, IsRefused(ErrorKind::kInvalidProblem, entry.second));
  }
}

TEST(Convolution, TheProductSharesItsKernelWithThePassesAroundIt) {
  for (const auto& [name, target] : invented_devices()) {
    for (const auto& [text, passes] : std::initializer_list<std::pair<const char*, const char*>>{
             {"convolve_complex,shape=4096x64,axes=1", "^axes.filter.$"},
             {"convolve,shape=4096x128,axes=1", "^axes.real_filter.$"},
             {"convolve,shape=1024x64x128,axes=1x2", "^axes.real_even.direct., filter, real_even.direct..$"},
             {"convolve_complex,shape=64x64x64x64,axes=1x2x3",
              "^axes.(direct|folded), direct, filter, direct, (direct|folded).$"},
             {"convolve_complex,shape=16x262144,axes=1", "^axes.split_filter.filter, "}}) {
      EXPECT_THAT(outline(decide(operation_of(parse_any_problem(text)), target, {.cache = nullptr})),
                  ::testing::ContainsRegex(passes))
          << name << ": " << text;
    }
  }
}

}  // namespace
}  // namespace clproof::fft
