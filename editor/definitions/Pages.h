#pragma once

#include "editor/workbench/Editing.h"

namespace garrison {

/// A grid of factions, where a tick makes two of them allies.
QWidget* makeFactionsPage(Editing& editing);
QWidget* makeIncludesPage(Editing& editing);
QWidget* makeScrollingColumn(std::initializer_list<QWidget*> widgets);

/// An enemy's model with its size, eye, target points and sockets.
class EnemyPreview : public Viewport {
public:
    explicit EnemyPreview(Models& models);

    void display(const EnemyType& type);

private:
    void draw();

    Models& m_models;
    EnemyType m_type;
    Bounds m_framed;
};

} // namespace garrison
