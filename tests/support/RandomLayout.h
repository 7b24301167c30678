#pragma once

#include "core/layout/References.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <random>

namespace garrison::test {

/// Makes layouts in which any field of any table may have any legal value, with text that is hard to store.
class RandomLayouts {
public:
    explicit RandomLayouts(unsigned seed)
        : m_random(seed)
    {
    }

    Layout layout(int entities)
    {
        Layout layout;
        fill(LevelSource::table(), layout.level);
        fill(Settings::table(), layout.settings);
        Definitions::forEachSection([&](const char*, auto section) {
            auto& definition = (layout.definitions.*section)[text()];
            fill(definition.table(), definition);
        });
        for (auto& [name, scenario] : layout.definitions.scenarios)
            std::erase_if(scenario.steps, [](const Step& step) { return !step.missingField().empty(); });
        layout.includes.push_back({.path = "/game/enemies/ogre.json"});
        layout.editor = JsonObject::from({{"layers", Json::array({text()})}});
        layout.unknown = JsonObject::from({{"from_the_future", text()}});
        for (int i = 0; i < entities; ++i)
            layout.entities.push_back(entity(fmt::format("e{}", i)));
        return layout;
    }

    Entity entity(const std::string& name)
    {
        Entity entity = Entity::make(allKinds()[below(allKinds().size())].kind, name);
        fill(entity.table(), entity);
        entity.name = name;
        entity.id = fmt::format("id of {}", name);
        return entity;
    }

    std::size_t below(std::size_t count) { return m_random() % count; }

private:
    void fill(const PropertyTable& table, Record& record)
    {
        if (const Result<> read = table.read(record, object(table)); !read)
            throw std::logic_error(read.error().message);
    }

    std::string text()
    {
        using namespace std::string_literals;
        const std::string texts[] = {
            "007",   "1e3", "Wächter 門番 🐉", "it's \"odd\";\r\nDROP TABLE entity", "a\0b"s, "null", "[1,]",
            "// /*", " \\"};
        return texts[below(std::size(texts))];
    }

    Json number(const Property& property)
    {
        const double low = std::max(property.minimum, -1e3);
        const double number = std::uniform_real_distribution(low, std::min(property.maximum, 1e3))(m_random);
        return property.type == ValueType::Integer ? std::ceil(number) : number;
    }

    Json value(const Property& property, int depth)
    {
        if (depth > 0) {
            Json list = Json::array();
            for (auto left = depth == 1 && property.innerLength ? property.innerLength : below(3); left > 0; --left)
                list.push_back(value(property, depth - 1));
            return list;
        }
        if (!property.choices.empty() && (property.type == ValueType::Choice || below(2)))
            return property.choices[below(property.choices.size())];
        switch (property.type) {
        case ValueType::Bool:
            return below(2) == 1;
        case ValueType::Text:
            if (property.names == Names::Entity)
                return fmt::format("e{}", below(10));
            return property.names == Names::File ? "/game/Ebene ä/keep.obj" : text();
        case ValueType::Vector:
            return Json::array({number(property), number(property), number(property)});
        case ValueType::Record:
            return object(property.table());
        case ValueType::Object:
            return Json{{text(), Json::array({0.1, nullptr, true, 18446744073709551615U})}};
        default:
            return number(property);
        }
    }

    Json object(const PropertyTable& table)
    {
        Json object = Json::object();
        for (const Property& property : table.properties) {
            if (property.isRequired || below(2))
                object[std::string(property.name)] = value(property, property.listDepth);
        }
        if (below(4) == 0)
            object[below(2) ? "extra" : "number"] = text();
        return object;
    }

    std::mt19937 m_random;
};

} // namespace garrison::test
