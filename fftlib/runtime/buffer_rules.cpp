#include "runtime/buffer_rules.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/checked.hpp"
#include "clproof/ocl/query.hpp"

namespace clproof::fft {
namespace {

constexpr ByRole<std::string_view> kMemberNames{"input",    "input_imag", "output",  "output_imag",
                                                "pre_data", "post_data",  "scratch", "spectrum"};
constexpr auto kOutput = static_cast<std::size_t>(Role::kOutput);
constexpr auto kScratch = static_cast<std::size_t>(Role::kScratch);
constexpr auto kSpectrum = static_cast<std::size_t>(Role::kSpectrum);

bool is_input(std::size_t role) {
  return role < kOutput;
}

bool is_output(std::size_t role) {
  return role == kOutput || role == kOutput + 1;
}

[[noreturn]] void refuse(std::size_t role, const std::string& why) {
  throw Error(ErrorKind::kInvalidBuffer, fmt::format("the buffer '{}' {}", kMemberNames.at(role), why));
}

// Where a buffer's bytes lie: in the buffer that owns them, or with no owner in the host's memory.
struct Extent {
  explicit Extent(cl_mem buffer) : start(ocl::buffer_info<std::size_t>(buffer, CL_MEM_OFFSET)) {
    auto* parent = ocl::buffer_info<cl_mem>(buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
    owner = parent != nullptr ? parent : buffer;
    if ((ocl::buffer_info<cl_mem_flags>(owner, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR) != 0) {
      start += reinterpret_cast<std::uintptr_t>(ocl::buffer_info<void*>(owner, CL_MEM_HOST_PTR));
      owner = nullptr;
    }
    end = checked_add(start, ocl::buffer_bytes(buffer));
  }

  bool overlaps(const Extent& other) const {
    return owner == other.owner && start < other.end && other.start < end;
  }

  cl_mem owner = nullptr;
  std::size_t start;
  std::size_t end = 0;
};

// Why kernels may not use the buffer in that way; empty if they may.
std::string_view obstacle(cl_mem buffer, const Access& access) {
  const auto flags = ocl::buffer_info<cl_mem_flags>(buffer, CL_MEM_FLAGS);
  if (access.reads && (flags & CL_MEM_WRITE_ONLY) != 0) return "is write-only, but the plan reads it";
  if (access.writes && (flags & CL_MEM_READ_ONLY) != 0) return "is read-only, but the plan writes it";
  return {};
}

}  // namespace

BufferRules::BufferRules(cl_context context, const Recipe& recipe, const Options& options)
    : context_(context), no_scratch_(options.no_scratch), allow_overlap_(options.allow_overlap) {
  for (std::size_t i = 0; i < kRoleCount; ++i) {
    const auto role = static_cast<Role>(i);
    needs_.at(i) = {recipe.required_bytes(role), recipe.first_byte(role), recipe.access(role)};
  }
}

BufferRules BufferRules::under(const Adjustment& adjustment) const {
  BufferRules rules = *this;
  for (std::size_t role = 0; is_input(role) || is_output(role); ++role) {
    Need& need = rules.needs_.at(role);
    const Adjustment::Side& side = is_input(role) ? adjustment.input : adjustment.output;
    if (need.bytes != 0) need = {side.end_byte, side.first_byte, need.access};
  }
  return rules;
}

std::size_t BufferRules::scratch_bytes() const {
  return needs_.at(kScratch).bytes;
}

bool BufferRules::is_in_place() const {
  return needs_.at(kOutput).bytes == 0;
}

void BufferRules::check_alone(std::size_t role, const ByRole<cl_mem>& buffers) const {
  cl_mem buffer = buffers.at(role);
  const std::size_t needed = needs_.at(role).bytes;
  if (is_output(role) && is_in_place() && buffer != nullptr && buffer != buffers.at(role - kOutput)) {
    refuse(role, "would not be written, since the plan is in place");
  }
  if (role == kSpectrum && needed == 0 && buffer != nullptr)
    refuse(role, "would not be used, since the problem has no product");
  if (needed == 0 || (role == kScratch && buffer == nullptr)) return;
  if (buffer == nullptr) refuse(role, "is missing");
  if (ocl::buffer_info<cl_context>(buffer, CL_MEM_CONTEXT) != context_) {
    refuse(role, "belongs to another context than the plan");
  }
  if (const std::size_t bytes = ocl::buffer_bytes(buffer); bytes < needed) {
    refuse(role, fmt::format("has {} bytes, and the plan needs {}", bytes, needed));
  }
}

// The buffers that the plan writes hold unfinished data while an array's callbacks run.
void BufferRules::check_user_data(std::size_t role, const ByRole<cl_mem>& buffers) const {
  if (buffers.at(role) == nullptr || !needs_.at(role).access.reads) return;
  for (std::size_t other = 0; other < kRoleCount; ++other) {
    if (needs_.at(other).access.writes && buffers.at(other) != nullptr &&
        Extent(buffers.at(role)).overlaps(Extent(buffers.at(other))))
      refuse(role, fmt::format("overlaps '{}', which the plan writes", kMemberNames.at(other)));
  }
}

// `other` comes before `role`.
bool BufferRules::collide(std::size_t role, std::size_t other, const ByRole<cl_mem>& buffers) const {
  const Need& own = needs_.at(role);
  const Need& theirs = needs_.at(other);
  if (buffers.at(other) == nullptr || (theirs.bytes == 0 && role != kScratch)) return false;
  const bool are_only_read = is_input(other) && !is_in_place() && (is_input(role) || role == kSpectrum);
  if (buffers.at(role) == buffers.at(other)) {
    if (role == kSpectrum && are_only_read) return false;
    // One buffer may hold both sides, one after the other.
    return role == kScratch || (own.first_byte < theirs.bytes && theirs.first_byte < own.bytes);
  }
  // OpenCL leaves it undefined to write one of two objects that overlap and use the other, in any part.
  return !are_only_read && Extent(buffers.at(role)).overlaps(Extent(buffers.at(other)));
}

// An output is copied in too, since the gaps between its elements come back with it.
StandIn BufferRules::copy_of(std::size_t role, cl_mem buffer) const {
  const Need& need = needs_.at(role);
  const bool is_written = is_output(role) || (is_input(role) && is_in_place());
  if (need.access.by_callback) return {ocl::buffer_bytes(buffer), 0, true, is_written};
  return {need.bytes, need.first_byte, true, is_written};
}

ByRole<std::optional<StandIn>> BufferRules::stand_ins(const ByRole<cl_mem>& buffers) const {
  ByRole<std::optional<StandIn>> chosen;
  for (std::size_t role = 0; role < kRoleCount; ++role) {
    check_alone(role, buffers);
    const Need& need = needs_.at(role);
    cl_mem buffer = buffers.at(role);
    if (need.bytes == 0) {
      check_user_data(role, buffers);
      continue;
    }
    if (role == kScratch && (buffer == nullptr || !obstacle(buffer, need.access).empty())) {
      chosen.at(role) = StandIn{need.bytes};
      continue;
    }
    if (const std::string_view why = obstacle(buffer, need.access); !why.empty()) {
      if (no_scratch_) refuse(role, fmt::format("{}, and no-scratch mode allows no copy", why));
      chosen.at(role) = copy_of(role, buffer);
    }
    for (std::size_t other = 0; other < role; ++other) {
      if (!collide(role, other, buffers)) continue;
      if (!allow_overlap_ || !is_output(role) || !is_input(other)) {
        refuse(role, fmt::format("{} '{}'", buffers.at(other) == buffer ? "is the same as" : "overlaps",
                                 kMemberNames.at(other)));
      }
      chosen.at(other) = copy_of(other, buffers.at(other));
    }
  }
  return chosen;
}

}  // namespace clproof::fft
