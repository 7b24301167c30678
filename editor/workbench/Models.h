#pragma once

#include "core/import/Import.h"
#include "core/layout/CharacterFields.h"
#include "editor/document/Jobs.h"
#include "viewport/Layer.h"

#include <QIcon>
#include <QObject>

#include <map>

namespace garrison {

/// Characters' models, each read once in the background.
class Models : public QObject {
    Q_OBJECT

public:
    explicit Models(Jobs& jobs);

    /// Null while it is being read, and if it cannot be.
    std::shared_ptr<const Model> modelOf(const CharacterFields& character);
    ModelInstance character(const CharacterFields& character);
    /// Null as long as modelOf() is.
    QIcon portrait(const CharacterFields& character);
    ModelInstance box(const Box& box, Colour colour) const;

signals:
    void loaded();
    void failed(const QString& message);

private:
    Jobs& m_jobs;
    std::map<std::string, Job> m_readers;
    std::map<std::string, std::shared_ptr<const Model>> m_models;
    std::map<std::string, QIcon> m_portraits;
    std::shared_ptr<const Mesh> m_figure;
    std::shared_ptr<const Mesh> m_box;
};

} // namespace garrison
