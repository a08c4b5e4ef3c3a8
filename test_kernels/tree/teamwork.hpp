#pragma once

#include <span>
#include <string_view>

// The functions through which work-items work together. Their code has {0} and {1} for the operands, {2} for
// the type and {3} for the address space.
namespace clproof::kernels {

// What a device may lack.
enum class Feature {
  kNone,
  kLongAtomics,
  kLongExtendedAtomics,
  kC11Atomics,
  kWorkGroups,
  kSubGroups,
  kSubGroupShuffles
};

// Which work-items of a group go into a work-item's result.
enum class Reach { kAll, kUpToItself, kBeforeItself, kFirst, kItself };

// A function of a value that all work-items of a group must call. Which of them form a sub-group is up to the
// device, so sub-group functions appear in identities that hold for any division.
struct Collective {
  std::string_view name;
  std::string_view code;
  Feature feature;
  Reach reach;
  std::string_view combines = "+";  // an Operation
};

// An update whose result does not depend on the order of the work-items. It returns nothing, since the old
// value would.
struct Atomic {
  std::string_view name;
  std::string_view code;
  std::string_view combines;
  Feature feature = Feature::kNone;
  bool counts = false;  // it ignores its value, and takes 1

  // All work-items of a group must call it, with one address.
  bool is_collective() const { return feature == Feature::kSubGroups; }
  bool is_for_longs() const {
    return feature == Feature::kLongAtomics || feature == Feature::kLongExtendedAtomics;
  }
};

std::span<const Collective> collectives();
std::span<const Atomic> atomics();
const Collective& collective_named(std::string_view name);
const Atomic& atomic_named(std::string_view name);

}  // namespace clproof::kernels
