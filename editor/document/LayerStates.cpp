#include "editor/document/LayerStates.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

namespace garrison {

LayerStates::LayerStates(Document& document)
    : m_document(document)
{
    connect(&document, &Document::closing, this, [this] { setActive({}); });
    connect(&document, &Document::changed, this, [this](const Change& change) {
        if (change.after.header)
            read();
    });
}

void LayerStates::read()
{
    std::set<std::string> hidden;
    std::set<std::string> locked;
    const Json layers = m_document.editorData("layers");
    for (const auto& [name, state] : layers.items()) {
        if (state.contains("hidden") && state["hidden"] == true)
            hidden.insert(name);
        if (state.contains("locked") && state["locked"] == true)
            locked.insert(name);
    }
    if (hidden == m_hidden && locked == m_locked)
        return;
    m_hidden = std::move(hidden);
    m_locked = std::move(locked);
    emit changed();
}

void LayerStates::setHidden(const std::string& layer, bool isHidden)
{
    store(isHidden ? "Hide layer" : "Show layer", layer, "hidden", isHidden);
}

void LayerStates::setLocked(const std::string& layer, bool isLocked)
{
    store(isLocked ? "Lock layer" : "Unlock layer", layer, "locked", isLocked);
}

void LayerStates::isolate(const std::string& layer)
{
    std::set<std::string> others;
    for (const Entity& entity : m_document.layout().entities)
        others.insert(entity.layer);
    others.erase(layer);
    const bool hides = !std::ranges::includes(m_hidden, others);
    m_document.beginGesture(hides ? "Show only one layer" : "Show every layer");
    setHidden(layer, false);
    for (const std::string& other : others)
        setHidden(other, hides);
    m_document.endGesture();
}

void LayerStates::rename(const std::string& layer, const std::string& name)
{
    const std::pair states(isHidden(layer), isLocked(layer));
    m_document.beginGesture("Rename layer");
    m_document.edit({}, [&](Layout& layout) {
        for (Entity& entity : layout.entities)
            entity.layer = entity.layer == layer ? name : entity.layer;
    });
    setHidden(layer, false);
    setLocked(layer, false);
    setHidden(name, states.first);
    setLocked(name, states.second);
    m_document.endGesture();
    if (m_active == layer)
        setActive(name);
}

void LayerStates::setActive(const std::string& layer)
{
    if (std::exchange(m_active, layer) != layer)
        emit changed();
}

void LayerStates::store(const QString& title, const std::string& layer, const char* flag, bool isSet)
{
    Json layers = m_document.editorData("layers");
    if (!layers.is_object())
        layers = Json::object();
    if (!layers[layer].is_object())
        layers[layer] = Json::object();
    if (isSet)
        layers[layer][flag] = true;
    else
        layers[layer].erase(flag);
    if (layers[layer].empty())
        layers.erase(layer);
    m_document.setEditorData(title, "layers", layers);

    std::vector<int> kept = m_document.selection();
    std::erase_if(kept, [this](int index) { return !canSelect(m_document.entity(index)); });
    m_document.select(kept);
}

} // namespace garrison
