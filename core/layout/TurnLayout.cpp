#include "core/layout/TurnLayout.h"

#include "core/layout/PropertyBuilder.h"
#include "core/layout/Variants.h"

namespace garrison {

namespace {

void turnPoints(const PropertyTable& table, Record& record, const Turn& turn)
{
    rewriteValues(table, record, [&](const Property& property, Json& value) {
        if (property.type != ValueType::Vector || property.vectorRole == VectorRole::Size)
            return;
        Position point = Codec<Position>::read(value);
        if (property.vectorRole == VectorRole::WorldPoint)
            point = turn.point(point);
        else if (turn.isMirror())
            point.x = 0 - point.x;
        value = Codec<Position>::write(point, Notation::Changed);
    });
}

/// For JSON that no table describes, and that may therefore hold anything.
void turnLooseFields(Json& object, const char* pointKey, const Turn& turn)
{
    if (!object.is_object())
        return;
    const auto point = object.find(pointKey);
    if (point != object.end() && point->is_array() && point->size() == 3
        && std::all_of(point->begin(), point->end(), std::mem_fn(&Json::is_number)))
        *point = Codec<Position>::write(turn.point(Codec<Position>::read(*point)), Notation::Changed);
    if (const auto yaw = object.find("yaw"); yaw != object.end() && yaw->is_number())
        *yaw = Codec<double>::write(turn.yaw(yaw->get<double>()), Notation::Changed);
}

void turnScenario(Scenario& scenario, const Turn& turn)
{
    turnPoints(Scenario::table(), scenario, turn);
    for (Step& step : scenario.steps) {
        for (std::optional<double>* angle : {&step.yaw, &step.heading}) {
            if (*angle)
                *angle = turn.yaw(**angle);
        }
    }
    for (Expectation& expectation : scenario.expect) {
        Json fields = expectation.fields.toJson();
        turnLooseFields(fields, "position", turn);
        expectation.fields = JsonObject::from(fields);
    }
}

void turnBounds(Settings& settings, const Turn& turn)
{
    if (std::vector<Position>& bounds = settings.nav.bounds; bounds.size() == 2) {
        const Position first = turn.point(bounds[0]);
        const Position second = turn.point(bounds[1]);
        bounds = {glm::min(first, second), glm::max(first, second)};
    }
}

} // namespace

void turnLayout(Layout& layout, const Turn& turn)
{
    if (turn == Turn())
        return;
    const auto turnEntity = [&](Entity& entity) {
        turnPoints(entity.table(), entity, turn);
        for (double* yaw : yawsOf(entity))
            *yaw = turn.yaw(*yaw);
    };
    std::ranges::for_each(layout.entities, turnEntity);
    rewriteEntityOverrides(layout, turnEntity);
    for (auto& entry : layout.definitions.scenarios)
        turnScenario(entry.second, turn);
    turnBounds(layout.settings, turn);
    rewriteOverrides(layout, [&](const PropertyTable& table, Record& record) {
        if (&table == &Settings::table())
            turnBounds(static_cast<Settings&>(record), turn);
    });
    if (Json editor = layout.editor.toJson(); editor.contains("bookmarks")) {
        for (Json& bookmark : editor["bookmarks"])
            turnLooseFields(bookmark, "target", turn);
        layout.editor = JsonObject::from(editor);
    }
}

} // namespace garrison
