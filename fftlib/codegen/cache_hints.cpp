#include "codegen/cache_hints.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>

#include "codegen/kernel.hpp"

namespace clproof::fft {
namespace {

constexpr std::string_view kPolicy =
    "{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy, 1.0; ";

// An element as the operands of one instruction, from number `first` on.
struct Operands {
  Operands(const Array& array, std::string_view access, std::size_t first) {
    constexpr std::array<std::string_view, 4> kTypes{"f32", "f64", "u32", "u64"};
    constexpr std::string_view kRegisters = "fdrl";
    const auto scalar = static_cast<std::size_t>(array.kernel->scalar());
    const bool is_pair = array.element == Element::kComplex;
    type = array.kernel->type(is_pair ? 2 : 1);
    suffix = fmt::format("{}.{}", is_pair ? ".v2" : "", kTypes.at(scalar));
    list = is_pair ? fmt::format("{{%{}, %{}}}", first, first + 1) : fmt::format("%{}", first);
    bindings = fmt::format(fmt::runtime(is_pair ? R"("{0}{1}"(x), "{0}{1}"(y))" : R"("{0}{1}"(x))"), access,
                           kRegisters.at(scalar));
    next = first + (is_pair ? 2 : 1);
  }

  std::string type;  // in OpenCL C
  std::string suffix;
  std::string list;
  std::string bindings;  // to the variables x and y
  std::size_t next;
};

}  // namespace

std::string hinting_reader(const Array& array) {
  const Operands value(array, "=", 0);
  const bool streams = array.hints.streams_reads;
  std::string name =
      fmt::format("clproof_{}{}_{}", streams ? "stream" : "fetch", array.hints.fetch_bytes, value.type);
  std::string load = fmt::format("ld.global{}.L2::{}B{} {}, [%{}]", streams ? ".L2::cache_hint" : "",
                                 array.hints.fetch_bytes, value.suffix, value.list, value.next);
  load = streams ? fmt::format("{}{}, policy; }}", kPolicy, load) : load + ";";
  constexpr const char* kFunction = R"({0} {1}(global const {0}* at) {{
  {2} {3};
  asm volatile("{4}" : {5} : "l"(at) : "memory");
  return ({0})({3});
}})";
  array.kernel->add_preamble(fmt::format(kFunction, value.type, name, array.kernel->type(),
                                         array.element == Element::kComplex ? "x, y" : "x", load,
                                         value.bindings));
  return name;
}

std::string streaming_writer(const Array& array) {
  const Operands value(array, "", 1);
  std::string name = "clproof_stream_out_" + value.type;
  constexpr const char* kFunction = R"(void {0}(global {1}* at, {1} value) {{
  const {2} {3};
  asm volatile("{4}st.global.L2::cache_hint{5} [%0], {6}, policy; }}" : : "l"(at), {7} : "memory");
}})";
  array.kernel->add_preamble(
      fmt::format(kFunction, name, value.type, array.kernel->type(),
                  array.element == Element::kComplex ? "x = value.x, y = value.y" : "x = value", kPolicy,
                  value.suffix, value.list, value.bindings));
  return name;
}

void read_ahead(const Array& array, const Index& first_byte, std::size_t bytes) {
  array.kernel->add_preamble(R"(void clproof_read_ahead(global const char* at, uint bytes) {
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" : : "l"((ulong)at & ~15ul), "r"(bytes) : "memory");
})");
  array.kernel->statement(fmt::format("clproof_read_ahead((global const char*){} + {}, {}u);", array.name,
                                      first_byte.text(), bytes - bytes % kReadAheadUnit));
}

}  // namespace clproof::fft
