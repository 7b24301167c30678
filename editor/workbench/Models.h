#pragma once

#include "core/import/Import.h"
#include "core/layout/CharacterFields.h"
#include "editor/document/FileWatcher.h"
#include "editor/document/Jobs.h"
#include "viewport/Layer.h"

#include <QIcon>
#include <QObject>

#include <map>

namespace garrison {

/// Characters' models, read in the background, and again when their files change.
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
    struct Entry {
        explicit Entry(Jobs& jobs)
            : reader(jobs)
        {
        }

        Job reader;
        std::shared_ptr<const Model> model;
        QIcon portrait;
        QStringList files; ///< Its own, and then its side files.
    };

    void read(Entry& entry);
    void watchFiles();

    Jobs& m_jobs;
    std::map<std::string, Entry> m_entries; ///< By `model`.
    FileWatcher m_watcher;
    std::shared_ptr<const Mesh> m_figure;
    std::shared_ptr<const Mesh> m_box;
};

} // namespace garrison
