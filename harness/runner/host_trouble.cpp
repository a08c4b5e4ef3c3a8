#include "runner/host_trouble.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <stdexcept>
#include <system_error>

namespace clproof {

std::optional<std::string> host_shortage(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return "the host ran out of memory";
  constexpr std::array kShortages{std::errc::not_enough_memory, std::errc::resource_unavailable_try_again,
                                  std::errc::too_many_files_open, std::errc::too_many_files_open_in_system,
                                  std::errc::no_space_on_device};
  const auto* system = dynamic_cast<const std::system_error*>(&error);
  if (system == nullptr ||
      std::ranges::none_of(kShortages, [&](auto code) { return system->code() == code; }))
    return std::nullopt;
  return std::string("the host ran out of resources: ") + error.what();
}

std::optional<std::string> reason_not_to_judge(const std::exception& error) {
  if (dynamic_cast<const NotJudged*>(&error) != nullptr) return error.what();
  if (dynamic_cast<const std::logic_error*>(&error) == nullptr) return host_shortage(error);
  return std::string("an internal error, probably clproof's own: ") + error.what();
}

}  // namespace clproof
