#include "text/units.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace clproof::text {

std::string format_bytes(std::uint64_t bytes) {
  constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1024; ++unit) amount /= 1024;
  return fmt::format("{:.4g} {}", amount, kUnits.at(unit));
}

std::string format_duration(double seconds) {
  if (seconds < 59.5) return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 2 : 0);
  const auto whole = std::llround(seconds);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string format_value(float value) {
  return fmt::format("{} ({:a})", value, static_cast<double>(value));
}

std::string format_value(double value) {
  return fmt::format("{0} ({0:a})", value);
}

std::string format_value(long double value) {
  return fmt::format("{0:.20g} ({0:a})", value);
}

std::string count_of(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace clproof::text
