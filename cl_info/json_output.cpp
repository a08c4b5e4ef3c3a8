#include <nlohmann/json.hpp>

#include "output.hpp"

namespace clproof::info {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormatVersion = 1;

struct ValueJson {
  Json operator()(const QueryFailure& /*failure*/) const { return nullptr; }

  Json operator()(const std::vector<Flag>& flags) const {
    Json constants = Json::array();
    for (const Flag& flag : flags) constants.push_back(flag.constant);
    return constants;
  }

  template <class T>
  Json operator()(const T& value) const {
    return value;
  }
};

Json object_of(const std::vector<Property>& properties) {
  Json object;
  for (const Property& property : properties) {
    const std::string query(property.query);
    object[query] = std::visit(ValueJson(), property.value);
    if (const auto* failure = std::get_if<QueryFailure>(&property.value))
      object["errors"][query] = failure->message;
  }
  return object;
}

}  // namespace

std::string as_json(const std::vector<PlatformReport>& platforms,
                    const std::vector<std::string>& unloadable) {
  Json listed = Json::array();
  for (const auto& platform : platforms) {
    Json object = object_of(platform.properties);
    object["pid"] = platform.index;
    if (!platform.error.empty()) object["errors"]["devices"] = platform.error;
    object["devices"] = Json::array();
    for (const auto& [entry, properties] : platform.devices) {
      Json device = object_of(properties);
      device.update(
          {{"pid", entry.platform_index}, {"id", entry.device_index}, {"default", entry.is_default}});
      object["devices"].push_back(device);
    }
    listed.push_back(object);
  }
  const Json document{
      {"platforms", listed}, {"unloadable_drivers", unloadable}, {"format_version", kFormatVersion}};
  return document.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace clproof::info
