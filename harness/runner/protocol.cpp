#include "runner/protocol.hpp"

#include <nlohmann/json.hpp>

#include "report/result_json.hpp"

namespace clproof {
namespace {

using Json = nlohmann::ordered_json;

// The one list of each message's fields, for both directions.
template <class Body>
auto fields(Body& body) {
  using Type = std::remove_const_t<Body>;
  if constexpr (std::is_same_v<Type, Assignment>) {
    return std::tie(body.device, body.seed, body.name, body.part, body.pack, body.threads, body.overloads,
                    body.known, body.is_for_sandbox, body.request, body.runs_reproducers, body.reviewed);
  } else if constexpr (std::is_same_v<Type, FoundDevices>) {
    return std::tie(body.devices, body.error, body.is_usage_error);
  } else if constexpr (std::is_same_v<Type, Progress>) {
    return std::tie(body.share);
  } else if constexpr (std::is_same_v<Type, SpareThreads>) {
    return std::tie(body.count);
  } else if constexpr (std::is_same_v<Type, Attempt>) {
    return std::tie(body.result, body.cut_short, body.unjudged, body.reply);
  } else if constexpr (std::is_same_v<Type, Legacy>) {
    return std::tie(body.attachments);
  } else {
    return std::tie();
  }
}

template <std::size_t Kind = 0>
Message decode_kind(const Json& json) {
  if constexpr (Kind == std::variant_size_v<Message>) {
    throw std::runtime_error("a message of an unknown kind");
  } else {
    if (json.at(0) != Kind) return decode_kind<Kind + 1>(json);
    std::variant_alternative_t<Kind, Message> body;
    [[maybe_unused]] std::size_t position = 0;
    std::apply([&](auto&... field) { (json.at(++position).get_to(field), ...); }, fields(body));
    return body;
  }
}

}  // namespace

std::string encode(const Message& message) {
  Json json = Json::array({message.index()});
  const auto append = [&](const auto&... field) { (json.push_back(Json(field)), ...); };
  std::visit([&](const auto& body) { std::apply(append, fields(body)); }, message);
  return dump_json(json);
}

Message decode(const std::string& line) {
  return decode_kind(Json::parse(line));
}

}  // namespace clproof
