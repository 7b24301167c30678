#include "editor/document/Change.h"

#include <algorithm>
#include <unordered_set>

namespace garrison {

namespace {

bool playsAlike(const Layout& a, const Layout& b)
{
    return a.level == b.level && a.settings == b.settings && a.includes == b.includes && a.definitions == b.definitions
        && a.variants == b.variants && a.variant == b.variant;
}

std::shared_ptr<const Layout> headerOf(const Layout& layout)
{
    return std::make_shared<const Layout>(Layout{{layout.unknown},
                                                 layout.level,
                                                 layout.settings,
                                                 layout.includes,
                                                 layout.definitions,
                                                 {},
                                                 layout.editor,
                                                 layout.variants,
                                                 layout.variant});
}

} // namespace

Change Change::between(const Layout& from, const Layout& to)
{
    Change change;
    if (!playsAlike(from, to) || from.editor != to.editor || from.unknown != to.unknown) {
        change.before.header = headerOf(from);
        change.after.header = headerOf(to);
    }

    std::unordered_set<std::string_view> remaining;
    for (const Entity& entity : to.entities)
        remaining.insert(entity.id);
    const auto note = [](Side& side, const Layout& layout, std::size_t index) {
        side.indices.push_back(static_cast<int>(index));
        side.entities.push_back(layout.entities[index]);
    };
    std::size_t i = 0;
    std::size_t j = 0;
    while (i < from.entities.size() || j < to.entities.size()) {
        const bool hasOld = i < from.entities.size();
        if (hasOld && j < to.entities.size() && from.entities[i].id == to.entities[j].id) {
            if (from.entities[i] != to.entities[j]) {
                note(change.before, from, i);
                note(change.after, to, j);
            }
            ++i;
            ++j;
        } else if (hasOld && (j == to.entities.size() || !remaining.contains(from.entities[i].id))) {
            note(change.before, from, i++);
        } else {
            note(change.after, to, j++);
        }
    }
    return change;
}

bool Change::isInPlace() const
{
    return before.indices == after.indices
        && std::ranges::equal(before.entities, after.entities, {}, &Entity::id, &Entity::id);
}

bool Change::affectsPlay() const
{
    return !before.indices.empty() || !after.indices.empty()
        || (after.header && !playsAlike(*before.header, *after.header));
}

void Change::applyTo(Layout& layout) const
{
    std::vector<Entity> entities = std::move(layout.entities);
    if (after.header)
        layout = *after.header;
    if (before.indices == after.indices) {
        for (std::size_t i = 0; i < after.indices.size(); ++i)
            entities[static_cast<std::size_t>(after.indices[i])] = after.entities[i];
        layout.entities = std::move(entities);
        return;
    }

    layout.entities.clear();
    layout.entities.reserve(entities.size() + after.entities.size());
    std::size_t added = 0;
    const auto addThoseDue = [&] {
        while (added < after.indices.size() && after.indices[added] == std::ssize(layout.entities))
            layout.entities.push_back(after.entities[added++]);
    };
    auto removed = before.indices.begin();
    for (int index = 0; Entity & entity : entities) {
        addThoseDue();
        if (removed != before.indices.end() && *removed == index)
            ++removed;
        else
            layout.entities.push_back(std::move(entity));
        ++index;
    }
    addThoseDue();
}

} // namespace garrison
