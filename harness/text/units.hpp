#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace clproof::text {

// "48 KiB", "19.8 GiB".
std::string format_bytes(std::uint64_t bytes);

// "0.42 s", "3 min 05 s", "2 h 10 min".
std::string format_duration(double seconds);

// Decimal and exact: "0.1 (0x1.99999ap-4)". Pass half values as float.
std::string format_value(float value);
std::string format_value(double value);
std::string format_value(long double value);

// "1 case", "3 cases".
std::string count_of(std::uint64_t count, std::string_view noun);

}  // namespace clproof::text
