#pragma once

#include "editor/document/Document.h"
#include "editor/document/FileWatcher.h"

namespace garrison {

/// Notices when a layout's file, its included files or its meshes change on disk.
class DiskWatcher : public QObject {
    Q_OBJECT

public:
    explicit DiskWatcher(Document& document);

    /// The bytes of the layout's file that the document's edits start from, as last opened, saved or merged with.
    /// Empty if they are not known.
    const QByteArray& base() const { return m_base; }
    void setBase(const QByteArray& bytes) { m_base = bytes; }
    /// What the layout's file holds now. Empty if it cannot be read.
    static QByteArray bytesOf(const QString& path);
    /// Whether the layout's file now holds other bytes than base().
    bool layoutDiffers() const;

signals:
    void layoutChanged();
    void includesChanged();
    void meshChanged();

private:
    void rememberLayout();
    void watch();
    void check(const QStringList& changed);

    Document& m_document;
    FileWatcher m_files;
    QByteArray m_base;
};

} // namespace garrison
