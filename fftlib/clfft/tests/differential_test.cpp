// The same seeded calls through the system's clFFT and through ours.

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <functional>

#include "cases/random.hpp"
#include "clproof/ocl/buffer.hpp"
#include "loaded_library.hpp"
#include "testing/run_program.hpp"

namespace clproof::testing {
namespace {

using ::testing::PrintToString;
using Axes = std::array<std::size_t, 3>;
using Log = std::vector<std::string>;

// Makes calls on one plan, and writes down each status and what the getters say.
class Session {
 public:
  Session(const LoadedLibrary& under_test, const ocl::OpenDevice& open_device, std::uint64_t seed)
      : library(under_test), device(open_device), random(seed, "clfft") {}

  bool note(const std::string& call, clfftStatus status) {
    log.push_back(call + " -> " + std::to_string(status));
    return status == CLFFT_SUCCESS;
  }

  template <class Enum>
  Enum between(int least, int most) {
    return static_cast<Enum>(least + static_cast<int>(random.below(most - least + 1)));
  }

  void replace_by_copy() {
    clfftPlanHandle copy = 0;
    note("copy", CLFFT(library, CopyPlan)(&copy, device.context.get(), plan));
    note("destroy", CLFFT(library, DestroyPlan)(&plan));
    log.push_back("handle " + std::to_string(std::exchange(plan, copy)));
  }

  void read_everything() {
    read<cl_context>("context", CLFFT(library, GetPlanContext));
    read<clfftPrecision>("precision", CLFFT(library, GetPlanPrecision));
    read<std::size_t>("batch", CLFFT(library, GetPlanBatchSize));
    read<clfftDim, cl_uint>("dim", CLFFT(library, GetPlanDim));
    read<std::size_t, std::size_t>("distance", CLFFT(library, GetPlanDistance));
    read<clfftLayout, clfftLayout>("layout", CLFFT(library, GetLayout));
    read<clfftResultLocation>("location", CLFFT(library, GetResultLocation));
    read<clfftResultTransposed>("transposed", CLFFT(library, GetPlanTransposeResult));
    for (const clfftDirection direction : {CLFFT_FORWARD, CLFFT_BACKWARD, ENDDIRECTION}) {
      read<cl_float>("scale", [&](auto handle, auto* scale) {
        return CLFFT(library, GetPlanScale)(handle, direction, scale);
      });
    }
    for (auto* getter :
         {CLFFT(library, GetPlanLength), CLFFT(library, GetPlanInStride), CLFFT(library, GetPlanOutStride)}) {
      for (const clfftDim dim : {CLFFT_1D, CLFFT_2D, CLFFT_3D, ENDDIMENSION}) {
        read<Axes>("axes", [&](auto handle, Axes* axes) { return getter(handle, dim, axes->data()); });
      }
    }
  }

  const LoadedLibrary& library;
  const ocl::OpenDevice& device;
  Random random;
  clfftPlanHandle plan = 0;
  Log log;
  bool has_no_program = false;

 private:
  template <class... Values, class Getter>
  void read(const std::string& what, Getter getter) {
    std::tuple<Values...> values{};
    if (note("get " + what, std::apply([&](auto&... value) { return getter(plan, &value...); }, values))) {
      log.back() += " " + PrintToString(values);
    }
  }
};

Axes draw_axes(Random& random, const std::vector<std::size_t>& choices) {
  return {random.pick(choices), random.pick(choices), random.pick(choices)};
}

// One setter, with values that are often wrong.
void set_anything(Session& session) {
  const LoadedLibrary& library = session.library;
  const clfftPlanHandle plan = session.plan;
  Axes axes = draw_axes(session.random, {1, 2, 7, 12, 64, 143});
  const auto dim = session.between<clfftDim>(1, 4);
  const auto first = session.between<clfftLayout>(1, 6);
  const auto second = session.between<clfftLayout>(1, 6);
  std::size_t* const axes_or_null = session.random.below(8) == 0 ? nullptr : axes.data();
  const std::vector<std::function<clfftStatus()>> setters{
      [&] { return CLFFT(library, SetPlanPrecision)(plan, session.between<clfftPrecision>(1, 5)); },
      [&] { return CLFFT(library, SetPlanScale)(plan, session.between<clfftDirection>(-1, 2), 0.1F); },
      [&] { return CLFFT(library, SetPlanBatchSize)(plan, axes[0] - 1); },
      [&] { return CLFFT(library, SetPlanDim)(plan, dim); },
      [&] { return CLFFT(library, SetPlanDistance)(plan, axes[0], axes[1]); },
      [&] { return CLFFT(library, SetLayout)(plan, first, second); },
      [&] { return CLFFT(library, SetResultLocation)(plan, session.between<clfftResultLocation>(1, 3)); },
      [&] {
        return CLFFT(library, SetPlanTransposeResult)(plan, session.between<clfftResultTransposed>(1, 3));
      },
      [&] { return CLFFT(library, SetPlanLength)(plan, dim, axes_or_null); },
      [&] { return CLFFT(library, SetPlanInStride)(plan, dim, axes_or_null); },
      [&] { return CLFFT(library, SetPlanOutStride)(plan, dim, axes_or_null); }};
  const std::size_t chosen = session.random.below(setters.size());
  if (session.note("setter " + std::to_string(chosen), setters[chosen]()) || chosen < 8) return;
  // clFFT empties the lengths or strides before it refuses new ones; ours keeps them.
  CLFFT(library, SetPlanLength)(plan, CLFFT_1D, axes.data());
  CLFFT(library, SetPlanInStride)(plan, CLFFT_1D, axes.data());
  CLFFT(library, SetPlanOutStride)(plan, CLFFT_1D, axes.data());
}

Log wander(const LoadedLibrary& library, const ocl::OpenDevice& device, std::uint64_t seed) {
  Session session(library, device, seed);
  const Axes lengths = draw_axes(session.random, {0, 1, 4, 6, 10, 49, 100, 256, 1001});
  session.note("create", CLFFT(library, CreateDefaultPlan)(&session.plan, device.context.get(),
                                                           session.between<clfftDim>(1, 4), lengths.data()));
  // Where that failed, the calls go on with a handle that names no plan.
  for (int step = 0; step < 20; ++step) {
    session.read_everything();
    if (session.random.below(10) == 0) session.replace_by_copy();
    set_anything(session);
  }
  std::size_t bytes = 0;
  session.note("scratch", CLFFT(library, GetTmpBufSize)(session.plan, &bytes));
  const clfftPlanHandle stale = session.plan;
  session.note("destroy", CLFFT(library, DestroyPlan)(&session.plan));
  session.plan = stale;
  session.read_everything();
  return session.log;
}

// What a transform's seed does not choose, so that a few seeds cover every kind.
struct Shape {
  std::vector<std::size_t> lengths;
  clfftLayout input = CLFFT_COMPLEX_INTERLEAVED;
  clfftLayout output = CLFFT_COMPLEX_INTERLEAVED;
  clfftResultLocation location = CLFFT_OUTOFPLACE;
  bool transposed = false;
  bool callbacks = false;
};

constexpr std::size_t kScalars = 1 << 16;

// Sets one side's strides and returns its distance.
std::size_t lay_out(Session& session, const Shape& shape, clfftLayout layout, std::size_t gap,
                    bool is_input) {
  const bool padded = layout == CLFFT_REAL && shape.location == CLFFT_INPLACE;
  const bool halved = padded || layout == CLFFT_HERMITIAN_INTERLEAVED || layout == CLFFT_HERMITIAN_PLANAR;
  std::vector<std::size_t> strides{1, (halved ? 1 + shape.lengths[0] / 2 : shape.lengths[0]) + gap};
  if (padded) strides[1] *= 2;
  for (std::size_t axis = 1; axis < shape.lengths.size(); ++axis)
    strides.push_back(strides.back() * shape.lengths[axis]);
  auto* setter =
      is_input ? CLFFT(session.library, SetPlanInStride) : CLFFT(session.library, SetPlanOutStride);
  session.note("strides", setter(session.plan, static_cast<clfftDim>(shape.lengths.size()), strides.data()));
  return strides.back();
}

// What the seed chooses of a plan.
struct Drawn {
  std::size_t in_gap = 0;
  std::size_t out_gap = 0;
  std::size_t batch = 1;
};

Drawn draw(Random& random, const Shape& shape) {
  const std::size_t in_gap = shape.transposed ? 0 : random.below(3);
  return {in_gap, shape.transposed || shape.location == CLFFT_INPLACE ? in_gap : random.below(3),
          random.between(1, 3)};
}

void configure(Session& session, const Shape& shape, const Drawn& drawn, bool is_double) {
  const LoadedLibrary& library = session.library;
  session.note("create", CLFFT(library, CreateDefaultPlan)(&session.plan, session.device.context.get(),
                                                           static_cast<clfftDim>(shape.lengths.size()),
                                                           shape.lengths.data()));
  const clfftPlanHandle plan = session.plan;
  const std::size_t in_distance = lay_out(session, shape, shape.input, drawn.in_gap, true);
  session.note("distance",
               CLFFT(library, SetPlanDistance)(plan, in_distance,
                                               lay_out(session, shape, shape.output, drawn.out_gap, false)));
  session.note("layout", CLFFT(library, SetLayout)(plan, shape.input, shape.output));
  session.note("location", CLFFT(library, SetResultLocation)(plan, shape.location));
  session.note("precision", CLFFT(library, SetPlanPrecision)(plan, is_double ? CLFFT_DOUBLE : CLFFT_SINGLE));
  session.note("batch", CLFFT(library, SetPlanBatchSize)(plan, drawn.batch));
  if (shape.transposed)
    session.note("transposed", CLFFT(library, SetPlanTransposeResult)(plan, CLFFT_TRANSPOSED));
  if (session.random.below(2) == 0)
    session.note("scale", CLFFT(library, SetPlanScale)(plan, CLFFT_FORWARD, 0.3F));
  if (session.random.below(2) == 0) session.replace_by_copy();
}

void add_callbacks(Session& session, cl_mem weights) {
  auto* set = CLFFT(session.library, SetPlanCallback);
  session.note("pre", set(session.plan, "weigh", R"(
      float2 weigh(__global void* in, uint at, __global void* user) {
        return ((__global float2*)in)[at] * ((__global float*)user)[at];
      })",
                          0, PRECALLBACK, &weights, 1));
  session.note("post", set(session.plan, "shift", R"(
      void shift(__global void* out, uint at, __global void* user, float2 value) {
        ((__global float2*)out)[at] = value + ((__global float*)user)[at];
      })",
                           0, POSTCALLBACK, &weights, 1));
}

// Runs the session's plan and destroys it.
void run(Session& session, clfftDirection direction, cl_mem* from, cl_mem* to) {
  const LoadedLibrary& library = session.library;
  cl_command_queue queue = session.device.queue.get();
  ocl::Buffer scratch;
  if (session.random.below(2) == 0) {
    std::size_t bytes = 0;
    session.note("bake", CLFFT(library, BakePlan)(session.plan, 1, &queue, nullptr, nullptr));
    session.note("scratch", CLFFT(library, GetTmpBufSize)(session.plan, &bytes));
    if (bytes != 0) scratch = ocl::create_buffer(session.device.context.get(), bytes);
  }
  cl_event done = nullptr;
  const clfftStatus status = CLFFT(library, EnqueueTransform)(session.plan, direction, 1, &queue, 0, nullptr,
                                                              &done, from, to, scratch.get());
  session.has_no_program = status == CLFFT_INVALID_PROGRAM;
  if (!session.note("enqueue", status)) return;
  ocl::wait(ocl::Event::adopt(done));
  session.read_everything();
  session.note("destroy", CLFFT(library, DestroyPlan)(&session.plan));
}

// The contents of all buffers after the transform, with their gaps and the inputs.
template <class Real>
std::vector<double> transform(Session& session, Shape shape) {
  std::vector<ocl::Buffer> buffers;
  std::vector<cl_mem> raw;
  for (int i = 0; i < 5; ++i) {
    std::vector<Real> values(kScalars);
    for (Real& value : values) value = session.random.signed_unit<Real>();
    raw.push_back(buffers.emplace_back(upload(session.device, values)).get());
  }
  const bool in_place = shape.location == CLFFT_INPLACE;
  Drawn drawn = draw(session.random, shape);
  configure(session, shape, drawn, std::is_same_v<Real, double>);
  if (shape.callbacks) add_callbacks(session, raw[4]);
  const bool forward = shape.input == CLFFT_REAL || session.random.below(2) == 0;
  run(session, forward ? CLFFT_FORWARD : CLFFT_BACKWARD, raw.data(), in_place ? nullptr : &raw[2]);

  // Only a forward result is sure to be Hermitian, so that is what the way back takes.
  if (shape.input == CLFFT_REAL && !in_place) {
    std::swap(shape.input, shape.output);
    std::swap(drawn.in_gap, drawn.out_gap);
    configure(session, shape, drawn, std::is_same_v<Real, double>);
    run(session, CLFFT_BACKWARD, &raw[2], &raw[4]);
  }
  std::vector<double> all;
  for (const auto& buffer : buffers)
    std::ranges::copy(download<Real>(session.device, buffer), std::back_inserter(all));
  return all;
}

// Calls that clFFT's manual does not provide for, and that programs get away with. Returns the results.
std::vector<float> take_liberties(Session& session) {
  const LoadedLibrary& library = session.library;
  cl_command_queue queue = session.device.queue.get();
  std::vector<float> results;
  const auto run_with_no_queue_count = [&](clfftDirection direction) {
    const ocl::Buffer buffer = upload(session.device, std::vector<float>{1, 2, 3, 4});
    cl_mem data = buffer.get();
    session.note("bake", CLFFT(library, BakePlan)(session.plan, 0, &queue, nullptr, nullptr));
    session.note("enqueue", CLFFT(library, EnqueueTransform)(session.plan, direction, 0, &queue, 0, nullptr,
                                                             nullptr, &data, nullptr, nullptr));
    std::ranges::copy(download<float>(session.device, buffer), std::back_inserter(results));
  };
  const std::size_t length = 2;
  CLFFT(library, CreateDefaultPlan)(&session.plan, session.device.context.get(), CLFFT_1D, &length);
  const ocl::Buffer buffer = upload(session.device, std::vector<float>{5});
  cl_mem weight = buffer.get();
  session.note("uncounted data", CLFFT(library, SetPlanCallback)(session.plan, "weigh", R"(
      float2 weigh(__global void* in, uint at, __global void* user) {
        return ((__global float2*)in)[at] * (user ? *(__global float*)user : 0);
      })",
                                                                 0, PRECALLBACK, &weight, 0));
  run_with_no_queue_count(CLFFT_FORWARD);
  session.replace_by_copy();
  run_with_no_queue_count(CLFFT_FORWARD);
  session.replace_by_copy();  // clFFT aborts when it bakes one plan twice
  CLFFT(library, SetLayout)(session.plan, CLFFT_REAL, CLFFT_HERMITIAN_INTERLEAVED);
  run_with_no_queue_count(ENDDIRECTION);
  return results;
}

class Differential : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!LoadedLibrary::has_real()) GTEST_SKIP() << "the system has no clFFT (libclfft-dev)";
    libraries_ = {LoadedLibrary::real(), LoadedLibrary::ours()};
    ASSERT_THAT(libraries_[0].file(), ::testing::Not(::testing::StartsWith(built(""))));
    ASSERT_THAT(libraries_[1].file(), ::testing::StartsWith(built("lib/clfft/")));
    for (const auto& library : libraries_) ASSERT_EQ(CLFFT(library, Setup)(nullptr), CLFFT_SUCCESS);
  }

  void TearDown() override {
    for (const auto& library : libraries_) EXPECT_EQ(CLFFT(library, Teardown)(), CLFFT_SUCCESS);
  }

  static void expect_same(const Log& real, const Log& ours) {
    const auto [theirs, own] = std::ranges::mismatch(real, ours);
    if (theirs == real.end() && own == ours.end()) return;
    ADD_FAILURE() << PrintToString(Log(theirs - std::min<std::ptrdiff_t>(30, theirs - real.begin()), theirs))
                  << "\nclFFT: " << (theirs == real.end() ? "" : *theirs)
                  << "\nours: " << (own == ours.end() ? "" : *own);
  }

  template <class Real>
  void expect_same_transform(const Shape& shape, std::uint64_t seed) {
    if (std::is_same_v<Real, double> && !device_.facts.has_double()) return;
    SCOPED_TRACE(PrintToString(shape.lengths));
    Session real(libraries_[0], device_, seed);
    Session ours(libraries_[1], device_, seed);
    const std::vector<double> expected = transform<Real>(real, shape);
    const std::vector<double> actual = transform<Real>(ours, shape);
    if (real.has_no_program) GTEST_SKIP() << "this driver cannot build clFFT's kernels";
    EXPECT_THAT(ours.log, ::testing::Contains("enqueue -> 0"));
    expect_same(real.log, ours.log);
    const double peak =
        std::abs(std::ranges::max(expected, {}, [](double value) { return std::abs(value); }));
    const double tolerance = 64 * std::numeric_limits<Real>::epsilon() * peak;
    const auto [theirs, own] = std::ranges::mismatch(
        expected, actual, [&](double a, double b) { return std::abs(a - b) <= tolerance; });
    ASSERT_TRUE(theirs == expected.end())
        << "at " << theirs - expected.begin() << ": " << *theirs << " against " << *own;
  }

  ocl::OpenDevice device_ = open_best_device();
  std::vector<LoadedLibrary> libraries_;
};

TEST_F(Differential, SettersGettersAndHandles) {
  for (std::uint64_t seed = 1; seed <= 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    expect_same(wander(libraries_[0], device_, seed), wander(libraries_[1], device_, seed));
  }
}

TEST_F(Differential, CountsOfZeroCopiesAndIgnoredDirections) {
  Session real(libraries_[0], device_, 1);
  Session ours(libraries_[1], device_, 1);
  const std::vector<float> expected = take_liberties(real);
  if (std::ranges::count(real.log, "enqueue -> " + std::to_string(CLFFT_INVALID_PROGRAM)) != 0)
    GTEST_SKIP() << "this driver cannot build clFFT's kernels";
  EXPECT_EQ(take_liberties(ours), expected);
  expect_same(real.log, ours.log);
}

TEST_F(Differential, ComplexTransforms) {
  expect_same_transform<float>({{60}, CLFFT_COMPLEX_PLANAR, CLFFT_COMPLEX_INTERLEAVED}, 1);
  expect_same_transform<double>({{6, 4, 3}, CLFFT_COMPLEX_PLANAR, CLFFT_COMPLEX_PLANAR, CLFFT_INPLACE}, 2);
  expect_same_transform<float>({.lengths = {64, 32}, .transposed = true}, 3);
  expect_same_transform<float>({.lengths = {16}, .callbacks = true}, 4);
}

TEST_F(Differential, RealTransforms) {
  expect_same_transform<double>({{15}, CLFFT_REAL, CLFFT_HERMITIAN_PLANAR}, 5);
  expect_same_transform<float>({{8, 6}, CLFFT_REAL, CLFFT_HERMITIAN_INTERLEAVED}, 6);
  expect_same_transform<float>({{10, 4}, CLFFT_REAL, CLFFT_HERMITIAN_INTERLEAVED, CLFFT_INPLACE}, 7);
}

}  // namespace
}  // namespace clproof::testing
