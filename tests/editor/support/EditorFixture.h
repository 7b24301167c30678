#pragma once

#include "editor/document/Document.h"
#include "editor/window/MainWindow.h"
#include "tests/support/Suite.h"
#include "viewport/Viewport.h"

#include <QAction>
#include <QTemporaryDir>

class QAbstractItemView;

namespace garrison::test {

/// The real window with every feature, fresh settings and a folder of its own, driven by mouse and keys.
/// Places are in world space. Whatever cannot be found or does not finish fails the test.
class EditorFixture {
public:
    EditorFixture();
    ~EditorFixture();

    MainWindow& window() { return *m_window; }
    Document& document() { return m_window->document(); }
    Viewport& viewport() { return m_window->viewport(); }
    /// Ends the test run if there is none of that name.
    const Entity& entity(const std::string& name);

    QString pathOf(const QString& name) const { return m_folder.filePath(name); }
    QString write(const QString& name, const QByteArray& bytes) const;
    /// Writes yard.obj: a floor at height 0 from (100, 200) to (140, 240), with a wall 3 m high from (119.5, 200) to
    /// (120.5, 220).
    QString writeYard() const;
    /// Opens yard.json, with these entities (the inside of a JSON list) and any other top-level fields, and waits.
    void openYard(const QByteArray& entities = {}, const QByteArray& fields = {});
    void openSample();
    /// Until no job runs, the world is built and no feature is busy.
    void settle();
    /// Of the whole window, with the viewport. Only for the classes that CMakeLists.txt lists under DRAWS.
    QImage picture();

    /// Shows the whole level from straight above, where a pixel is the same spot at any height.
    void lookFromAbove();
    /// One event, for what happens in the middle of a drag.
    static void mouse(QWidget& widget, QEvent::Type type, QPoint pixel, Qt::MouseButton button = Qt::LeftButton);
    QPoint pixelOf(Position place);
    void hover(Position place);
    void click(Position place, Qt::KeyboardModifiers modifiers = {});
    void doubleClick(Position place);
    void drag(Position from, Position to, Qt::KeyboardModifiers modifiers = {})
    {
        drag(pixelOf(from), pixelOf(to), modifiers);
    }
    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
    /// With the focus in the viewport, so that shortcuts work too.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Replaces a field's text and presses Enter.
    void type(QWidget* field, const QString& text);
    /// A menu item by its text, without "&" or a last "…".
    QAction& action(const QString& text);
    void trigger(const QString& text);
    /// Fills in and accepts the file dialog that `open` opens.
    void chooseFile(const QString& path, const std::function<void()>& open);
    /// Presses a button, by its text, of the message box that `open` opens. Gives the box's text.
    QString answer(const QString& button, const std::function<void()>& open);

    /// Types into and accepts the dialog that `open` opens to ask for a line of text.
    void enterText(const QString& text, const std::function<void()>& open);
    /// Chooses an item, by its text, of the context menu that `open` opens.
    static void chooseFromMenu(const QString& item, const std::function<void()>& open);
    /// A cell of the first row that has this text, or else starts with it, scrolled into view. Ends the test run if
    /// there is none.
    static QPoint cellOf(QAbstractItemView& view, const QString& text, int column = 0);
    /// Clicks an item of the palette.
    void take(const QString& item);
    /// The selected entities' names, sorted and joined by spaces.
    QString selected();

    /// Brings a panel to the front, and gives its content.
    QWidget& panel(const QString& title);
    /// The first visible widget of this type and, if one is given, object name. A form's editors are named after
    /// their fields. Ends the test run if there is none.
    template <typename Widget>
    Widget* find(const QString& name = {}, QWidget* within = nullptr)
    {
        return static_cast<Widget*>(findVisible(Widget::staticMetaObject, name, within));
    }

private:
    QWidget* findVisible(const QMetaObject& type, const QString& name, QWidget* within);

    QTemporaryDir m_folder;
    std::unique_ptr<MainWindow> m_window;
};

/// Within what a pixel or two amount to in a view of the whole yard.
#define VERIFY_AT(position, ...)                                                                                       \
    do {                                                                                                               \
        const Position got = (position);                                                                               \
        QVERIFY2(glm::distance(got, Position(__VA_ARGS__)) < 0.25,                                                     \
                 qPrintable(QString("got %1, %2, %3").arg(got.x).arg(got.y).arg(got.z)));                              \
    } while (false)

} // namespace garrison::test
