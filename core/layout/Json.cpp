#include "core/layout/Json.h"

#include <nlohmann/json.hpp>

namespace garrison {

JsonObject JsonObject::from(const Json& object)
{
    return {object.empty() ? std::string() : object.dump()};
}

Json JsonObject::toJson() const
{
    return text.empty() ? Json::object() : Json::parse(text);
}

} // namespace garrison
