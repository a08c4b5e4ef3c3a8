#include "codegen/kernel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "clproof/ocl/checked.hpp"
#include "codegen/encodings.hpp"
#include "codegen/lanes.hpp"

namespace clproof::fft {
namespace {

constexpr std::array<std::string_view, 4> kScalarNames{"float", "double", "uint", "ulong"};
constexpr std::array<std::string_view, kRoleCount> kRoleNames{
    "input", "input_imag", "output", "output_imag", "pre_data", "post_data", "scratch", "spectrum"};

// OpenCL C 1.2 needs no pragma, and then need not define the extension's name.
constexpr const char* kEnableDouble = R"(#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif)";

}  // namespace

Complex Array::read(const Index& index) const {
  if (role) kernel->access(*role).reads = true;
  if (index.lanes() > 1) return read_lanes(*this, index);
  const std::string place = index.subscript(name);
  if (encoding != Encoding::kNative) return kernel->evaluate(element, decoding(*this, place));
  if (hints.fetch_bytes != 0)
    return kernel->evaluate(element, fmt::format("{}(&{})", hinting_reader(*this), place));
  // A CPU spreads a scalar over a vector as it loads it, but not a component of a pair.
  if (is_constant && element == Element::kComplex && kernel->native_lanes() > 1) {
    const auto part = [&](int i) {
      return kernel->real(fmt::format("((global const {}*)&{})[{}]", kernel->type(), place, i));
    };
    return {part(0), part(1)};
  }
  return is_constant ? kernel->parts_of(kernel->pure(kernel->type(element), place), element)
                     : kernel->evaluate(element, place);
}

void Array::write(const Index& index, const Complex& value) const {
  if (role) kernel->access(*role).writes = true;
  if (index.lanes() > 1) return write_lanes(*this, index, value);
  if (encoding != Encoding::kNative)
    return kernel->statement(encoded_store(*this, index.subscript(name), value));
  const std::string place = index.subscript(name);
  const std::string text = kernel->text(value, element);
  kernel->statement(hints.streams_writes ? fmt::format("{}(&{}, {});", streaming_writer(*this), place, text)
                                         : fmt::format("{} = {};", place, text));
}

Kernel::Kernel(const Profile& profile, std::string name, Scalar scalar, std::size_t groups,
               std::size_t group_size)
    : scalar_(scalar),
      step_{.name = std::move(name), .groups = groups, .group_size = group_size},
      hides_loop_bounds_(profile.hides_loop_bounds),
      has_clang_builtins_(profile.has_clang_builtins),
      scopes_(1) {
  if (scalar == Scalar::kDouble) add_preamble(kEnableDouble);
  group_id_ = index("get_group_id(0)", groups - 1);
  local_id_ = index("get_local_id(0)", group_size - 1);
}

std::string Kernel::type(std::size_t lanes) const {
  const std::string name(kScalarNames.at(static_cast<std::size_t>(scalar_)));
  return lanes == 1 ? name : name + std::to_string(lanes);
}

void Kernel::add_parameter(const std::string& declaration, Argument argument) {
  step_.parameters += (step_.parameters.empty() ? "" : ", ") + declaration;
  step_.arguments.push_back(std::move(argument));
}

std::string Kernel::parameter(Role role) {
  std::string name = fmt::format("{}_buffer", kRoleNames.at(static_cast<std::size_t>(role)));
  if (outer_names_.emplace(name, name).second) add_parameter("global void* " + name, role);
  return name;
}

std::string Kernel::parameter(Number::Meaning meaning, std::size_t index) {
  const Number number{meaning, index, meaning >= Number::kScale ? type() : "ulong"};
  std::string name = number.name();
  if (outer_names_.emplace(name, name).second) add_parameter(number.type + " " + name, number);
  return name;
}

std::string Kernel::table_parameter(const Table& table, const std::string& type) {
  std::string& name = outer_names_["table " + table.key];
  if (name.empty()) {
    name = fresh_name('t');
    add_parameter(fmt::format("global const {}* restrict {}", type, name), table);
  }
  return name;
}

Array Kernel::buffer(Role role, Element element, std::size_t byte_offset, Encoding encoding,
                     bool is_movable) {
  std::string start = parameter(role);
  if (byte_offset != 0) start = fmt::format("((global char*){} + {})", start, Index(byte_offset).text());
  if (is_movable) {
    start = fmt::format("((global char*){} + (long){})", start,
                        parameter(role < Role::kOutput ? Number::kInputShift : Number::kOutputShift));
  }
  const std::string stored = encoding == Encoding::kNative ? type(element) : stored_type(encoding, element);
  const std::string pointer = fmt::format("(global {}*){}", stored, start);
  std::string& name = outer_names_[pointer];
  if (name.empty()) {
    name = fresh_name('g');
    declare(fmt::format("global {}* const {} = {}", stored, name, pointer));
  }
  // Every group reads the same spectrum, which nothing writes.
  const bool is_spectrum = role == Role::kSpectrum;
  return {this, name, element, is_spectrum, is_spectrum ? CacheHints{} : hints_, role, encoding};
}

Array Kernel::table(const Table& table, Element element) {
  return {this, table_parameter(table, type(element)), element, true};
}

Index Kernel::look_up(const Table& table, const Index& position, std::uint64_t most) {
  return index(position.subscript(table_parameter(table, "uint")), most);
}

Array Kernel::local_array(std::size_t count, Element element) {
  const std::size_t bytes_each = scalar_bytes(scalar_) * (element == Element::kComplex ? 2 : 1);
  return {this, declare_local(type(element), count, bytes_each), element};
}

Array Kernel::tile_array(std::size_t count, Element element) {
  const bool is_complex = element == Element::kComplex;
  tile_count_ = std::max(tile_count_, is_complex ? count : ceil_div(count, 2));
  return {this, is_complex ? "tile_memory" : fmt::format("((local {}*)tile_memory)", type()), element};
}

void Kernel::declare(const std::string& declaration) {
  for (std::string* text : {&step_.declarations, &step_.as_function.declarations})
    *text += fmt::format("  {};\n", declaration);
}

void Kernel::add_local_array(const std::string& type, const std::string& name, std::size_t count,
                             std::size_t bytes_each) {
  const std::size_t bytes = checked_mul(count, bytes_each);
  step_.declarations += fmt::format("  local {} {}[{}];\n", type, name, count);
  step_.local_bytes += bytes;
  FunctionForm& function = step_.as_function;
  function.declarations += fmt::format("  local {0}* const {1} = (local {0}*)({2} + {3});\n", type, name,
                                       kSharedLocalMemory, function.local_bytes / kLocalUnitBytes);
  function.local_bytes += round_up(bytes, kLocalUnitBytes);
}

std::string Kernel::declare_local(const std::string& type, std::size_t count, std::size_t bytes_each) {
  std::string name = fresh_name('l');
  add_local_array(type, name, count, bytes_each);
  return name;
}

std::string Kernel::declare_private(const std::string& type, std::size_t count) {
  std::string name = fresh_name('p');
  declare(fmt::format("{} {}[{}]", type, name, count));
  return name;
}

std::string Kernel::shared_local(const std::string& name, std::size_t bytes) {
  std::string& array = outer_names_["local " + name];
  if (array.empty()) array = declare_local("uint4", ceil_div(bytes, 16), 16);
  return array;
}

void Kernel::block(const std::string& head, const Block& body) {
  statement(head + " {");
  scopes_.emplace_back();
  body();
  scopes_.pop_back();
  statement("}");
}

void Kernel::when(const Condition& condition, const Block& body, const Block& otherwise) {
  if (condition.always()) {
    body();
  } else if (!condition.never()) {
    block(fmt::format("if ({})", condition.text), body);
    if (otherwise) block("else", otherwise);
  } else if (otherwise) {
    otherwise();
  }
}

std::vector<Complex> Kernel::values_if(const Condition& condition,
                                       const std::function<std::vector<Complex>()>& compute) {
  if (condition.always()) return compute();
  // The variables go before the block, but only the block tells how many there are.
  const std::size_t block_start = step_.body.size();
  const std::string indent(2 * scopes_.size(), ' ');
  std::string variables;
  std::vector<Complex> values;
  const auto keep = [&](const Real& part) {
    const std::string name = fresh_name('v');
    variables += fmt::format("{}{} {} = 0;\n", indent, type(part.lanes()), name);
    statement(fmt::format("{} = {};", name, part.text(*this)));
    return Real(*this, name, part.lanes());
  };
  block(fmt::format("if ({})", condition.text), [&] {
    for (const Complex& value : compute()) values.push_back({keep(value.re), keep(value.im)});
  });
  if (condition.never()) {
    step_.body.resize(block_start);
    return std::vector<Complex>(values.size());
  }
  step_.body.insert(block_start, variables);
  return values;
}

void Kernel::loop(const Index& count, const std::function<void(const Index&)>& body) {
  if (count.most() == 0) return;
  if (count.is_constant() && count.most() == 1) return body(0);
  const std::string name = fresh_name('i');
  const char* counter_type = Index::type_for(count.most());
  const auto head = [&](const std::string& bound) {
    return fmt::format("for ({0} {1} = 0; {1} < {2}; ++{1})", counter_type, name, bound);
  };
  const std::size_t start = step_.body.size() + 2 * scopes_.size();
  block(head(count.text()), [&] { body(Index(*this, name, count.most() - 1)); });

  // In a group of one work-item, PoCL 7.1 miscompiles a loop whose first and last turns both branch in ways
  // of their own. It cannot know which turn is the last if the bound is volatile.
  if (!hides_loop_bounds_ || step_.group_size != 1) return;
  const bool branches = step_.body.find("if (", start) != std::string::npos ||
                        step_.body.find(" ? ", start) != std::string::npos;
  if (!branches) return;
  const std::string bound = name + "_end";
  step_.body.replace(start, head(count.text()).size(),
                     fmt::format("volatile {} {} = {}; {}", counter_type, bound, count.text(), head(bound)));
}

void Kernel::barrier(Fence fence) {
  if (step_.group_size == 1) return;
  statement(fence == Fence::kLocal ? "barrier(CLK_LOCAL_MEM_FENCE);"
                                   : "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);");
}

bool Kernel::attempt(const Block& body) {
  const Kernel before = *this;
  try {
    body();
    return true;
  } catch (const LanesDiffer&) {
    *this = before;
    return false;
  }
}

bool Kernel::would_succeed(const Block& body) {
  const Kernel before = *this;
  const bool succeeds = attempt(body);
  *this = before;
  return succeeds;
}

Index Kernel::bounded(const Index& value, std::uint64_t most) {
  return value.most() <= most ? value : index(value.text(), most);
}

std::string Kernel::fresh_name(char prefix) {
  return fmt::format("{}_{}", prefix, names_used_++);
}

std::string Kernel::evaluate(const std::string& type, const std::string& expression) {
  std::string name = fresh_name('v');
  statement(fmt::format("const {} {} = {};", type, name, expression));
  return name;
}

Complex Kernel::parts_of(const std::string& variable, Element element) {
  if (element == Element::kReal) return {Real(*this, variable), 0};
  return {Real(*this, variable + ".x"), Real(*this, variable + ".y")};
}

Complex Kernel::evaluate(Element element, const std::string& expression) {
  return parts_of(evaluate(type(element), expression), element);
}

std::string Kernel::pure(const std::string& type, const std::string& expression) {
  const std::string key = type + expression;
  for (const auto& scope : scopes_) {
    if (const auto found = scope.find(key); found != scope.end()) return found->second;
  }
  return scopes_.back()[key] = evaluate(type, expression);
}

Index Kernel::index(const std::string& expression, std::uint64_t most) {
  if (most == 0) return 0;
  return {*this, pure(Index::type_for(most), expression), most};
}

Real Kernel::real(const std::string& expression, std::size_t lanes) {
  return {*this, pure(type(lanes), expression), lanes};
}

std::string Kernel::text(const Complex& value, Element element) const {
  if (value.re.lanes() > 1 || value.im.lanes() > 1) throw LanesDiffer();
  if (element == Element::kReal) return value.re.text(*this);
  return fmt::format("({})({}, {})", type(2), value.re.text(*this), value.im.text(*this));
}

void Kernel::statement(const std::string& text) {
  step_.body.append(2 * scopes_.size(), ' ').append(text).push_back('\n');
}

void Kernel::add_preamble(const std::string& source) {
  if (std::ranges::find(step_.preambles, source) == step_.preambles.end()) step_.preambles.push_back(source);
}

Step Kernel::finish(std::string description) {
  if (tile_count_ != 0) add_local_array(type(2), "tile_memory", tile_count_, 2 * scalar_bytes(scalar_));
  step_.description = std::move(description);
  step_.has_wide_indices =
      (step_.parameters + step_.declarations + step_.body).find("ulong") != std::string::npos;
  return std::move(step_);
}

Real choose(Kernel& kernel, const Condition& condition, const Real& if_true, const Real& if_false) {
  if (condition.always() || condition.never()) return condition.always() ? if_true : if_false;
  const std::size_t lanes = std::max(if_true.lanes(), if_false.lanes());
  const auto widened = [&](const Real& value) {
    return value.lanes() == lanes ? value.text(kernel)
                                  : fmt::format("({})({})", kernel.type(lanes), value.text(kernel));
  };
  return kernel.real(fmt::format("{} ? {} : {}", condition.text, widened(if_true), widened(if_false)), lanes);
}

Complex choose(Kernel& kernel, const Condition& condition, const Complex& if_true, const Complex& if_false) {
  return {choose(kernel, condition, if_true.re, if_false.re),
          choose(kernel, condition, if_true.im, if_false.im)};
}

}  // namespace clproof::fft
