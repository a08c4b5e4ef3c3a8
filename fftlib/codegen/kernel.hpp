#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "clproof/fft/types.hpp"
#include "codegen/cache_hints.hpp"
#include "codegen/index.hpp"
#include "codegen/step.hpp"
#include "codegen/value.hpp"
#include "device/profile.hpp"

namespace clproof::fft {

// The type of a kernel's Real values. The integers are for kernels that only move bits.
enum class Scalar { kFloat, kDouble, kUint, kUlong };

constexpr Scalar scalar_of(Precision precision) {
  return precision == Precision::kSingle ? Scalar::kFloat : Scalar::kDouble;
}

constexpr std::size_t scalar_bytes(Scalar scalar) {
  return scalar == Scalar::kFloat || scalar == Scalar::kUint ? 4 : 8;
}

enum class Element { kReal, kComplex };
enum class Fence { kLocal, kLocalAndGlobal };

// An array of a kernel, in any address space.
struct Array {
  Kernel* kernel = nullptr;
  std::string name;
  Element element = Element::kComplex;
  bool is_constant = false;  // reading an element twice gives one load
  CacheHints hints;
  std::optional<Role> role;  // of one of the caller's buffers
  Encoding encoding = Encoding::kNative;

  Complex read(const Index& index) const;
  void write(const Index& index, const Complex& value) const;
};

// Writes one OpenCL C kernel, statement by statement. Values are immutable variables; one that is asked for
// twice is computed once. A value that is made inside a block must not be used after it. Buffers and tables
// become parameters when they are first used. The launch is one-dimensional.
class Kernel {
 public:
  using Block = std::function<void()>;

  Kernel(const Profile& profile, std::string name, Scalar scalar, std::size_t groups, std::size_t group_size);

  Scalar scalar() const { return scalar_; }
  Precision precision() const { return scalar_bytes(scalar_) == 4 ? Precision::kSingle : Precision::kDouble; }
  std::size_t group_size() const { return step_.group_size; }

  // "float", or "float8" for 8 lanes.
  std::string type(std::size_t lanes = 1) const;

  // Of the device's vectors. Some compilers print a warning for each wider one that is passed to a function.
  std::size_t native_lanes() const { return native_lanes_; }
  void set_native_lanes(std::size_t lanes) { native_lanes_ = lanes; }

  bool has_clang_builtins() const { return has_clang_builtins_; }

  const CacheHints& hints() const { return hints_; }

  // For the accesses to buffers from now on.
  void set_hints(const CacheHints& hints) { hints_ = hints.fetch_bytes == 0 ? CacheHints{} : hints; }

  const Index& group_id() const { return group_id_; }
  const Index& local_id() const { return local_id_; }
  Index global_id() const { return group_id_ * step_.group_size + local_id_; }

  // A movable one starts where the launch's shift says.
  Array buffer(Role role, Element element, std::size_t byte_offset = 0, Encoding encoding = Encoding::kNative,
               bool is_movable = false);
  Array table(const Table& table, Element element = Element::kComplex);
  Array local_array(std::size_t count, Element element = Element::kComplex);

  // One local array for all parts of a kernel that take turns, as long as the longest that was asked for.
  Array tile_array(std::size_t count, Element element = Element::kComplex);

  // An entry, at most `most`, of a table of 32-bit numbers.
  Index look_up(const Table& table, const Index& position, std::uint64_t most);

  void when(const Condition& condition, const Block& body, const Block& otherwise = {});

  // The values that `compute` gives where the condition holds, and zeros elsewhere.
  std::vector<Complex> values_if(const Condition& condition,
                                 const std::function<std::vector<Complex>()>& compute);

  // A loop of the kernel, from 0 to below `count`. A loop of the generator unrolls instead.
  void loop(const Index& count, const std::function<void(const Index&)>& body);

  void barrier(Fence fence = Fence::kLocal);

  // Adds `body` unless it meets an index whose lanes it cannot treat alike. Returns whether it did.
  bool attempt(const Block& body);

  // Whether attempt() would succeed. Adds nothing.
  bool would_succeed(const Block& body);

  // The same number where a condition has shown it to be at most `most`.
  Index bounded(const Index& value, std::uint64_t most);

  // The rest takes OpenCL C text, for what the types above do not cover.

  // `expression` must have no side effect and read no memory that the kernel writes.
  Index index(const std::string& expression, std::uint64_t most);
  Real real(const std::string& expression, std::size_t lanes = 1);

  // Evaluates `expression` here and now. Returns the variable's name.
  std::string evaluate(const std::string& type, const std::string& expression);
  Complex evaluate(Element element, const std::string& expression);

  std::string text(const Complex& value, Element element) const;
  void statement(const std::string& text);

  // The names of a `global void*` parameter, of a number, and of a new array at the kernel's outermost scope.
  std::string parameter(Role role);
  std::string parameter(Number::Meaning meaning, std::size_t index = 0);
  std::string declare_local(const std::string& type, std::size_t count, std::size_t bytes_each);
  std::string declare_private(const std::string& type, std::size_t count);

  // The same local memory for every call with one `name`.
  std::string shared_local(const std::string& name, std::size_t bytes);

  void add_preamble(const std::string& source);
  void set_type_check(Role user_data, const std::string& source) { step_.type_checks[user_data] = source; }

  // Arrays keep it up to date. Text that uses a parameter() has to do that itself.
  Access& access(Role role) { return step_.access.at(static_cast<std::size_t>(role)); }

  // Hands over the kernel; nothing may be added afterwards.
  Step finish(std::string description);

 private:
  // Values point to their kernel, so one is copied only to undo what was added.
  Kernel(const Kernel&) = default;
  Kernel& operator=(const Kernel&) = default;

  std::string fresh_name(char prefix);
  std::string pure(const std::string& type, const std::string& expression);
  void add_parameter(const std::string& declaration, Argument argument);
  std::string table_parameter(const Table& table, const std::string& type);
  std::string type(Element element) const { return type(element == Element::kComplex ? 2 : 1); }
  Complex parts_of(const std::string& variable, Element element);
  void declare(const std::string& declaration);
  void add_local_array(const std::string& type, const std::string& name, std::size_t count,
                       std::size_t bytes_each);
  void block(const std::string& head, const Block& body);

  friend struct Array;

  Scalar scalar_;
  Step step_;
  bool hides_loop_bounds_;
  bool has_clang_builtins_;
  std::map<std::string, std::string> outer_names_;          // of parameters, pointers and shared arrays
  std::vector<std::map<std::string, std::string>> scopes_;  // expression -> variable
  std::size_t names_used_ = 0;
  std::size_t tile_count_ = 0;
  std::size_t native_lanes_ = 1;
  CacheHints hints_;
  Index group_id_;
  Index local_id_;
};

Real choose(Kernel& kernel, const Condition& condition, const Real& if_true, const Real& if_false);
Complex choose(Kernel& kernel, const Condition& condition, const Complex& if_true, const Complex& if_false);

}  // namespace clproof::fft
