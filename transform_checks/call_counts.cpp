#include "transform_checks/call_counts.hpp"

#include <fmt/format.h>

#include <span>
#include <utility>

#include "clproof/ocl/checked.hpp"

namespace clproof {
namespace {

constexpr std::uint32_t first_entry(std::size_t address) {
  return CallCounts::address_code(address) << 30;
}

}  // namespace

CallCounts::CallCounts(const ocl::OpenDevice& device, std::string label, const Grid& grid, Locating locating)
    : label_(std::move(label)),
      grid_(grid),
      locating_(locating),
      buffer_(device, label_ + "'s data", checked_mul(grid.extent(), sizeof(cl_uint))) {}

// The entries of the gaps are poison.
std::vector<std::uint32_t> CallCounts::entries_after(std::uint32_t calls) const {
  std::vector<std::uint32_t> entries(grid_.extent());
  fill_with_poison(std::as_writable_bytes(std::span(entries)));
  grid_.for_each([&](std::size_t, std::size_t address) { entries[address] = first_entry(address) + calls; });
  return entries;
}

void CallCounts::reset() const {
  const std::vector<std::uint32_t> entries = entries_after(0);
  buffer_.write(std::as_bytes(std::span(entries)));
}

void CallCounts::check(Findings& findings) const {
  buffer_.check_guards(findings);
  auto found = buffer_.read_all<std::uint32_t>();
  if (found == entries_after(1)) return;
  if (locating_ == Locating::kByOffset) return report_by_offset(findings, found);
  report_by_element(findings, std::move(found));
}

void CallCounts::report_by_offset(Findings& findings, const std::vector<std::uint32_t>& found) const {
  const std::vector<std::uint32_t> before = entries_after(0);
  std::vector<std::uint32_t> expected = entries_after(1);
  std::size_t wrong = 0;
  std::string first;
  const auto compare = [&](std::size_t address) {
    if (std::exchange(expected[address], found[address]) == found[address] || wrong++ != 0) return;
    first = fmt::format("{} calls for offset {}", found[address] - before[address], address);
  };
  grid_.for_each([&](std::size_t, std::size_t address) { compare(address); });
  for (std::size_t address = 0; address < found.size(); ++address) compare(address);
  findings.faults.push_back(fmt::format(
      "the {} must be called once for each point and never for a gap; it was not at {} offsets, as in {}",
      label_, wrong, first));
}

void CallCounts::report_by_element(Findings& findings, std::vector<std::uint32_t> found) const {
  const std::vector<std::uint32_t> expected = entries_after(1);
  std::string first;
  grid_.for_each([&](std::size_t dense, std::size_t address) {
    const std::uint32_t calls = std::exchange(found[address], expected[address]) - first_entry(address);
    if (calls == 1 || !first.empty()) return;
    first = fmt::format("the {} was called {} times for {}", label_, calls, grid_.locate(dense));
  });
  check_unchanged(findings, fmt::format("a gap in the {}'s data", label_), std::as_bytes(std::span(expected)),
                  std::as_bytes(std::span(found)));
  if (!first.empty()) findings.faults.push_back(first);
}

}  // namespace clproof
