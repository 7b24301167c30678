#include "editor/document/Document.h"

#include "core/layout/VariantEdits.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace garrison {

/// One undo step. Its changes have already been applied when it is pushed.
class Document::Command : public QUndoCommand {
public:
    Command(Document& document, QString title)
        // A menu would take a name's ampersand for a mnemonic, and QUndoCommand cuts the text at a line break.
        : QUndoCommand(title.replace('&', "&&").replace('\n', ' '))
        , m_document(document)
        , m_selectedBefore(document.selectedIds())
        , m_variantBefore(document.variant())
    {
    }

    void add(Change change)
    {
        Change* last = m_changes.empty() ? nullptr : &m_changes.back();
        m_variantAfter = m_document.variant();
        if (last && change.isInPlace() && last->after.indices == change.after.indices
            && (!change.after.header || last->after.header)) {
            last->after.entities = std::move(change.after.entities);
            if (change.after.header)
                last->after.header = std::move(change.after.header);
        } else {
            m_changes.push_back(std::move(change));
        }
    }

    bool isEmpty() const
    {
        return std::ranges::all_of(m_changes, [](const Change& change) {
            return (!change.after.header || *change.after.header == *change.before.header) && change.isInPlace()
                && change.before.entities == change.after.entities;
        });
    }

    void undo() override
    {
        if (m_document.m_gesture.get() != this)
            m_document.cancelGesture();
        m_selectedAfter = m_document.selectedIds();
        for (auto change = m_changes.rbegin(); change != m_changes.rend(); ++change) {
            m_document.m_variant = m_variantBefore;
            m_document.apply(change->reversed());
        }
        m_document.select(m_document.indicesOfIds(m_selectedBefore));
    }

    void redo() override
    {
        if (std::exchange(m_isNew, false))
            return;
        m_document.cancelGesture();
        for (const Change& change : m_changes) {
            m_document.m_variant = m_variantAfter;
            m_document.apply(change);
        }
        m_document.select(m_document.indicesOfIds(m_selectedAfter));
    }

private:
    Document& m_document;
    std::vector<Change> m_changes;
    std::vector<std::string> m_selectedBefore;
    std::vector<std::string> m_selectedAfter;
    // An undo or a redo shows the variant that it changes.
    std::string m_variantBefore;
    std::string m_variantAfter;
    bool m_isNew = true;
};

Document::Document()
    : m_definitions(m_layout.allDefinitions())
{
    connect(&m_history, &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
}

Document::~Document()
{
    m_history.disconnect();
}

int Document::indexOf(const std::string& name) const
{
    const auto found = m_indexOfName.find(name);
    return found == m_indexOfName.end() ? kNone : found->second;
}

const Entity* Document::find(const std::string& name) const
{
    const int index = indexOf(name);
    return index == kNone ? nullptr : &entity(index);
}

const std::vector<EntityLink>& Document::links() const
{
    if (!m_links) {
        m_links.emplace();
        for (int from = 0; from < count(); ++from) {
            const auto [known, isNew] = m_referencesById.try_emplace(entity(from).id);
            if (isNew)
                known->second = referencesOf(entity(from));
            for (const Reference& reference : known->second) {
                if (const int to = indexOf(reference.name); to != kNone)
                    m_links->push_back({from, to, reference.field, reference.isCall});
            }
        }
    }
    return *m_links;
}

void Document::open(Layout layout, const QString& path)
{
    emit closing();
    cancelGesture();
    select({});
    m_variant.clear();
    m_whole.reset();
    if (usesVariants(layout)) {
        m_whole = std::move(layout);
        layout = *resolveVariant(*m_whole, "");
    }
    Change change = Change::between(Layout(), layout);
    change.before.header = std::make_shared<const Layout>();
    if (!change.after.header)
        change.after.header = change.before.header;
    m_layout = std::move(layout);
    m_definitions = m_layout.allDefinitions();
    m_freshIncludes.clear();
    m_referencesById.clear();
    indexNames();
    storeSelection({});
    m_path = path;
    m_isOpen = true;
    m_level.reset();
    m_world.reset();
    m_buildError = {};
    ++m_revision;
    m_history.clear();
    emit opened();
    emit changed(change);
    emit variantsChanged();
    emit levelChanged();
    emit worldChanged();
    emit buildErrorChanged();
    emit fileStateChanged();
}

void Document::markSaved(const QString& path)
{
    m_path = path;
    m_history.setClean();
    emit fileStateChanged();
    emit saved();
}

void Document::refreshIncludes(const std::vector<IncludedFile>& files)
{
    for (const IncludedFile& file : files) {
        std::erase_if(m_freshIncludes, [&](const IncludedFile& old) { return old.path == file.path; });
        m_freshIncludes.push_back(file);
    }
    Layout refreshed = whole();
    freshenIncludes(refreshed);
    if (const Change change = Change::between(whole(), refreshed); !change.isEmpty())
        apply(change);
}

void Document::freshenIncludes(Layout& layout) const
{
    for (IncludedFile& file : layout.includes) {
        const auto fresh = std::ranges::find(m_freshIncludes, file.path, &IncludedFile::path);
        if (fresh != m_freshIncludes.end())
            file = *fresh;
    }
}

void Document::showVariant(const std::string& name)
{
    const std::string known = whole().variants.contains(name) ? name : "";
    if (known == m_variant)
        return;
    endGesture();
    m_variant = known;
    presentVariant();
}

void Document::edit(const QString& title, const std::function<void(Layout&)>& change)
{
    editWhole(title, [&](Layout& layout) { editVariant(layout, m_variant, change); });
}

void Document::editWhole(const QString& title, const std::function<void(Layout&)>& change,
                         const std::optional<std::string>& shownAfter)
{
    Layout edited = whole();
    change(edited);
    commit(title, Change::between(whole(), edited), shownAfter);
}

void Document::editEntities(const QString& title, std::vector<int> indices, const std::function<void(Entity&)>& change)
{
    std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    if (m_whole) {
        return edit(title, [&](Layout& layout) {
            for (const int index : indices)
                change(layout.entities[static_cast<std::size_t>(index)]);
        });
    }
    Change difference;
    for (const int index : indices)
        difference.before.entities.push_back(entity(index));
    difference.before.indices = std::move(indices);
    difference.after = difference.before;
    std::ranges::for_each(difference.after.entities, change);
    if (difference.after.entities != difference.before.entities)
        commit(title, std::move(difference));
}

void Document::commit(const QString& title, Change change, const std::optional<std::string>& shownAfter)
{
    if (change.isEmpty())
        return;
    auto command = m_gesture ? nullptr : std::make_unique<Command>(*this, title);
    m_variant = shownAfter.value_or(m_variant);
    apply(change);
    if (command) {
        command->add(std::move(change));
        m_history.push(command.release());
    } else {
        m_gesture->add(std::move(change));
    }
}

void Document::apply(const Change& change)
{
    const bool bringsVariants = (change.after.header && !change.after.header->variants.empty())
        || !std::ranges::all_of(change.after.entities, [](const Entity& entity) { return entity.onlyIn.empty(); });
    if (!m_whole && !bringsVariants)
        return present(change);
    if (!m_whole)
        m_whole = m_layout;
    change.applyTo(*m_whole);
    freshenIncludes(*m_whole);
    presentVariant();
}

void Document::presentVariant()
{
    if (!whole().variants.contains(m_variant))
        m_variant.clear();
    const Change change = Change::between(m_layout, *resolveVariant(whole(), m_variant));
    if (!usesVariants(whole()))
        m_whole.reset();
    present(change);
    emit variantsChanged();
}

void Document::present(const Change& change)
{
    const bool isInPlace = change.isInPlace();
    const std::vector<std::string> selected = isInPlace ? std::vector<std::string>() : selectedIds();
    change.applyTo(m_layout);
    if (change.after.header) {
        freshenIncludes(m_layout);
        m_definitions = m_layout.allDefinitions();
    }

    const auto& [before, after] = std::tie(change.before.entities, change.after.entities);
    if (!isInPlace || !std::ranges::equal(before, after, {}, &Entity::name, &Entity::name))
        indexNames();
    if (!isInPlace || !std::ranges::equal(before, after, {}, &Entity::fields, &Entity::fields)) {
        m_links.reset();
        for (const Entity& entity : before)
            m_referencesById.erase(entity.id);
    }
    if (!isInPlace)
        storeSelection(indicesOfIds(selected));
    if (change.affectsPlay())
        ++m_revision;
    emit changed(change);
    if (!isInPlace && selected.size() != m_selection.size())
        emit selectionChanged();
}

void Document::indexNames()
{
    m_links.reset();
    m_indexOfName.clear();
    for (int index = 0; index < count(); ++index)
        m_indexOfName.try_emplace(entity(index).name, index);
}

void Document::beginGesture(const QString& title)
{
    endGesture();
    m_gesture = std::make_unique<Command>(*this, title);
}

void Document::endGesture()
{
    if (!m_gesture)
        return;
    if (auto gesture = std::move(m_gesture); !gesture->isEmpty())
        m_history.push(gesture.release());
    emit gestureEnded();
}

void Document::cancelGesture()
{
    if (!m_gesture)
        return;
    m_gesture->undo();
    m_gesture.reset();
    emit gestureEnded();
}

Json Document::editorData(const std::string& key) const
{
    return m_layout.editor.toJson().value(key, Json());
}

void Document::setEditorData(const QString& title, const std::string& key, const Json& value)
{
    Json all = m_layout.editor.toJson();
    if (value.empty())
        all.erase(key);
    else
        all[key] = value;
    edit(title, [&](Layout& layout) { layout.editor = JsonObject::from(all); });
}

const Entity* Document::current() const
{
    return m_selection.empty() ? nullptr : &entity(m_selection.back());
}

void Document::select(const std::vector<int>& indices)
{
    if (indices == m_selection)
        return;
    storeSelection(indices);
    emit selectionChanged();
}

void Document::selectNames(const std::vector<std::string>& names)
{
    std::vector<int> indices;
    indices.reserve(names.size());
    for (const std::string& name : names)
        indices.push_back(indexOf(name));
    select(indices);
}

void Document::storeSelection(const std::vector<int>& indices)
{
    std::vector<int> chosen;
    m_isSelected.fill(count());
    for (const int index : indices) {
        if (index != kNone && std::exchange(m_isSelected[index], char(1)) == 0)
            chosen.push_back(index);
    }
    m_selection = std::move(chosen);
}

std::vector<std::string> Document::selectedIds() const
{
    std::vector<std::string> ids;
    ids.reserve(m_selection.size());
    for (const int index : m_selection)
        ids.push_back(entity(index).id);
    return ids;
}

std::vector<int> Document::indicesOfIds(const std::vector<std::string>& ids) const
{
    std::unordered_map<std::string_view, std::size_t> places;
    for (const std::string& id : ids)
        places.try_emplace(id, places.size());
    std::vector<int> indices(places.size(), kNone);
    for (int index = 0; index < count() && !places.empty(); ++index) {
        if (const auto place = places.find(entity(index).id); place != places.end())
            indices[place->second] = index;
    }
    std::erase(indices, kNone);
    return indices;
}

void Document::setLevel(std::shared_ptr<const Level> level)
{
    // A world's positions are measured from its own level's origin.
    const bool hadWorld = std::exchange(m_world, nullptr) != nullptr;
    m_level = std::move(level);
    emit levelChanged();
    if (hadWorld)
        emit worldChanged();
}

void Document::setWorld(std::shared_ptr<const World> world, int revision)
{
    m_world = std::move(world);
    m_worldRevision = revision;
    emit worldChanged();
}

void Document::setBuildError(const Error& error)
{
    if (std::exchange(m_buildError, error).message != error.message)
        emit buildErrorChanged();
}

} // namespace garrison
