#pragma once

#include <QDir>
#include <QFile>
#include <QTemporaryDir>
#include <QTest>

#include <string>
#include <string_view>

namespace garrison::test {

/// A folder that lasts as long as a test.
class Scratch {
public:
    std::string folder() const { return QDir(m_folder.path()).canonicalPath().toStdString(); }
    std::string path(const std::string& name) const { return folder() + '/' + name; }

    /// Writes a file, and gives its path.
    std::string put(const std::string& name, std::string_view bytes) const
    {
        QFile file(QString::fromStdString(path(name)));
        if (!QDir().mkpath(QFileInfo(file).path()) || !file.open(QFile::WriteOnly))
            qFatal("Cannot write %s", name.c_str());
        file.write(bytes.data(), static_cast<qint64>(bytes.size()));
        return path(name);
    }

    /// Empty if there is no such file.
    std::string read(const std::string& name) const
    {
        QFile file(QString::fromStdString(path(name)));
        return file.open(QFile::ReadOnly) ? file.readAll().toStdString() : std::string();
    }

private:
    QTemporaryDir m_folder;
};

/// For a text that may be part of a temporary.
inline std::string copyOf(std::string_view text)
{
    return std::string(text);
}

} // namespace garrison::test

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string searched = garrison::test::copyOf(text);                                                     \
        QVERIFY2(searched.find(part) != std::string::npos, searched.c_str());                                          \
    } while (false)

/// Passes if a Result holds an error whose message has `part` in it.
#define VERIFY_REFUSED(result, part)                                                                                   \
    do {                                                                                                               \
        const auto& refused = (result);                                                                                \
        QVERIFY2(!refused.has_value(), "it was accepted");                                                             \
        VERIFY_CONTAINS(refused.error().message, part);                                                                \
    } while (false)
