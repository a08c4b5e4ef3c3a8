#include "transform_checks/peers/mkl.hpp"

#include <memory>

#include "loaded_library.hpp"
#include "transform_checks/fft_traits.hpp"

namespace clproof {
namespace {

// The numbers of MKL's interface DFTI.
enum Setting {
  kBatch = 7,
  kHalfSpectrumStorage = 10,
  kPlacement = 11,
  kInputStrides = 12,
  kOutputStrides = 13,
  kInputDistance = 14,
  kOutputDistance = 15,
};
enum Value {
  kComplex = 32,
  kReal = 33,
  kSingle = 35,
  kDouble = 36,
  kAsComplexNumbers = 39,
  kOutOfPlace = 44
};

const LoadedLibrary<long>& mkl() {
  static const LoadedLibrary<long> library({"libmkl_rt.so", "libmkl_rt.so.3", "libmkl_rt.so.2"});
  return library;
}

class Descriptor {
 public:
  explicit Descriptor(const fft::Problem& problem) {
    const auto create = [&](auto lengths) {
      mkl_.call<long(void**, Value, Value, long, ...)>(
          "DftiCreateDescriptor", &handle_, problem.precision == fft::Precision::kSingle ? kSingle : kDouble,
          is_real(problem) ? kReal : kComplex, static_cast<long>(problem.lengths.size()), lengths);
    };
    const std::vector<long> slowest_first(problem.lengths.rbegin(), problem.lengths.rend());
    slowest_first.size() == 1 ? create(slowest_first[0]) : create(slowest_first.data());
  }
  ~Descriptor() { mkl_.status_of("DftiFreeDescriptor", &handle_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  void set(Setting setting, auto value) const {
    mkl_.call<long(void*, Setting, ...)>("DftiSetValue", handle_, setting, value);
  }

  void set_layout(const Side& side, std::size_t rank, Setting strides, Setting distance) const {
    std::vector<long> offset_and_strides{static_cast<long>(side.offset)};
    for (std::size_t axis = rank; axis-- > 0;)
      offset_and_strides.push_back(static_cast<long>(side.strides[axis]));
    set(strides, offset_and_strides.data());
    set(distance, static_cast<long>(side.strides[kBatchAxis]));
  }

  void* get() const { return handle_; }

 private:
  const LoadedLibrary<long>& mkl_ = mkl();
  void* handle_ = nullptr;
};

}  // namespace

void open_mkl() {
  mkl();
}

std::function<void()> plan_with_mkl(const fft::Problem& problem, Memory& input, Memory& output) {
  const auto descriptor = std::make_shared<const Descriptor>(problem);
  const DataLayout layout = layout_of(problem);
  descriptor->set(kBatch, static_cast<long>(problem.batch));
  if (is_real(problem)) descriptor->set(kHalfSpectrumStorage, kAsComplexNumbers);
  if (!is_in_place(problem)) descriptor->set(kPlacement, kOutOfPlace);
  descriptor->set_layout(layout.input, problem.lengths.size(), kInputStrides, kInputDistance);
  descriptor->set_layout(layout.output, problem.lengths.size(), kOutputStrides, kOutputDistance);
  mkl().call("DftiCommitDescriptor", descriptor->get());
  return [descriptor, name = is_forward(problem) ? "DftiComputeForward" : "DftiComputeBackward",
          from = input.handle(),
          to = output.handle()] { mkl().call<long(void*, void*, ...)>(name, descriptor->get(), from, to); };
}

}  // namespace clproof
