#include "core/layout/TurnLayout.h"

#include "core/layout/PropertyBuilder.h"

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

} // namespace

void turnLayout(Layout& layout, const Turn& turn)
{
    if (turn == Turn())
        return;
    for (Entity& entity : layout.entities) {
        turnPoints(entity.table(), entity, turn);
        for (double* yaw : yawsOf(entity))
            *yaw = turn.yaw(*yaw);
    }
    for (auto& entry : layout.definitions.scenarios)
        turnScenario(entry.second, turn);
    if (std::vector<Position>& bounds = layout.settings.nav.bounds; bounds.size() == 2) {
        const Position first = turn.point(bounds[0]);
        const Position second = turn.point(bounds[1]);
        bounds = {glm::min(first, second), glm::max(first, second)};
    }
    if (Json editor = layout.editor.toJson(); editor.contains("bookmarks")) {
        for (Json& bookmark : editor["bookmarks"])
            turnLooseFields(bookmark, "target", turn);
        layout.editor = JsonObject::from(editor);
    }
}

} // namespace garrison
