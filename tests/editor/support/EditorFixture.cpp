#include "tests/editor/support/EditorFixture.h"

#include "editor/workbench/Resources.h"
#include "viewport/QtTypes.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>
#include <QTimer>

namespace garrison::test {

namespace {

QString bareText(QString text)
{
    return text.remove('&').remove("…");
}

void sendMouse(QWidget& widget, QEvent::Type type, QPoint pixel, Qt::MouseButton button, Qt::MouseButtons held,
               Qt::KeyboardModifiers modifiers)
{
    QMouseEvent event(type, pixel, widget.mapToGlobal(pixel), button, held, modifiers);
    QApplication::sendEvent(&widget, &event);
}

/// Runs `open`, and `use` on the dialog that it shows, whether or not `open` waits for that dialog.
template <typename Dialog>
void withDialog(const std::function<void()>& open, const std::function<void(Dialog&)>& use)
{
    bool isUsed = false;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
            poll.stop();
            isUsed = true;
            use(*dialog);
        }
    });
    poll.start(5);
    open();
    QTRY_VERIFY2(isUsed, "The dialog did not open.");
}

} // namespace

EditorFixture::EditorFixture()
{
    QSettings().clear();
    m_window = std::make_unique<MainWindow>();
    m_window->setGeometry(0, 0, 1366, 768);
    m_window->show();
    m_window->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
}

EditorFixture::~EditorFixture() = default;

const Entity& EditorFixture::entity(const std::string& name)
{
    const Entity* found = document().find(name);
    if (!found)
        qFatal("There is no entity called %s.", name.c_str());
    return *found;
}

QString EditorFixture::write(const QString& name, const QByteArray& bytes) const
{
    QFile file(pathOf(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("%s could not be written.", qPrintable(name));
    return file.fileName();
}

QString EditorFixture::writeYard() const
{
    return write("yard.obj",
                 "o floor\nv 100 0 200\nv 100 0 240\nv 140 0 240\nv 140 0 200\nf 1 2 3 4\n"
                 "o wall\nv 119.5 0 200\nv 119.5 0 220\nv 120.5 0 220\nv 120.5 0 200\n"
                 "v 119.5 3 200\nv 119.5 3 220\nv 120.5 3 220\nv 120.5 3 200\n"
                 "f 9 10 11 12\nf 5 6 10 9\nf 6 7 11 10\nf 7 8 12 11\nf 8 5 9 12\nf 8 7 6 5\n");
}

void EditorFixture::openYard(const QByteArray& entities, const QByteArray& fields)
{
    writeYard();
    const QByteArray text =
        R"({"format": "garrison-layout", "version": 1, "level": {"mesh": "yard.obj"}, "entities": [)" + entities + "]"
        + (fields.isEmpty() ? "" : ", ") + fields + "}";
    VERIFY_OK(m_window->load(write("yard.json", text)));
    settle();
}

void EditorFixture::openSample()
{
    VERIFY_OK(m_window->load(samplePath()));
    settle();
}

void EditorFixture::settle()
{
    const QDeadlineTimer deadline(120'000);
    for (int quiet = 0; quiet < 3; quiet = m_window->isBusy() ? 0 : quiet + 1) {
        QVERIFY2(!deadline.hasExpired(), "The window stayed busy.");
        QTest::qWait(2);
    }
}

QImage EditorFixture::picture()
{
    if (qEnvironmentVariableIsSet("LP_NO_RAST"))
        qFatal("The viewport is not drawn. List this class under DRAWS in tests/editor/CMakeLists.txt.");
    return m_window->grab().toImage();
}

QPoint EditorFixture::pixelOf(Position place)
{
    return toQPoint(viewport().camera().project(document().toLevel(place)).value_or(Vec2(-1))).toPoint();
}

void EditorFixture::lookFromAbove()
{
    press(Qt::Key_T);
    press(Qt::Key_F, Qt::ShiftModifier);
}

void EditorFixture::mouse(QWidget& widget, QEvent::Type type, QPoint pixel, Qt::MouseButton button)
{
    sendMouse(widget, type, pixel, type == QEvent::MouseMove ? Qt::NoButton : button,
              type == QEvent::MouseButtonRelease ? Qt::NoButton : button, {});
    QApplication::processEvents();
}

void EditorFixture::doubleClick(Position place)
{
    click(place);
    mouse(viewport(), QEvent::MouseButtonDblClick, pixelOf(place));
    mouse(viewport(), QEvent::MouseButtonRelease, pixelOf(place));
}

void EditorFixture::hover(Position place)
{
    sendMouse(viewport(), QEvent::MouseMove, pixelOf(place), Qt::NoButton, {}, {});
}

void EditorFixture::click(Position place, Qt::KeyboardModifiers modifiers)
{
    drag(pixelOf(place), pixelOf(place), modifiers);
}

void EditorFixture::drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    QApplication::processEvents();
    viewport().setFocus();
    sendMouse(viewport(), QEvent::MouseMove, from, Qt::NoButton, {}, modifiers);
    sendMouse(viewport(), QEvent::MouseButtonPress, from, button, button, modifiers);
    for (int step = 1; step <= 3 && from != to; ++step)
        sendMouse(viewport(), QEvent::MouseMove, from + (to - from) * step / 3, Qt::NoButton, button, modifiers);
    sendMouse(viewport(), QEvent::MouseButtonRelease, to, button, {}, modifiers);
    QApplication::processEvents();
}

void EditorFixture::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    // With no window manager, nothing gives the focus back after a dialog.
    if (!m_window->isActiveWindow()) {
        m_window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
    }
    viewport().setFocus();
    QTest::keyClick(&viewport(), key, modifiers);
    QApplication::processEvents();
}

void EditorFixture::type(QWidget* field, const QString& text)
{
    auto* line = qobject_cast<QLineEdit*>(field);
    line = line ? line : find<QLineEdit>({}, field);
    line->setFocus();
    line->selectAll();
    QTest::keyClick(line, Qt::Key_Backspace);
    for (const QChar letter : text)
        QTest::sendKeyEvent(QTest::Click, line, Qt::Key_A, letter, {});
    if (QWidget* completions = QApplication::activePopupWidget())
        completions->hide();
    QTest::keyClick(line, Qt::Key_Return);
    QApplication::processEvents();
}

QAction& EditorFixture::action(const QString& text)
{
    for (QAction* action : m_window->findChildren<QAction*>()) {
        if (bareText(action->text()) == bareText(text) && !qobject_cast<QDockWidget*>(action->parent()))
            return *action;
    }
    qFatal("There is no action called %s.", qPrintable(text));
}

void EditorFixture::trigger(const QString& text)
{
    QVERIFY2(action(text).isEnabled(), qPrintable(text + " is disabled."));
    action(text).trigger();
    QApplication::processEvents();
}

void EditorFixture::chooseFile(const QString& path, const std::function<void()>& open)
{
    withDialog<QFileDialog>(open, [&](QFileDialog& dialog) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        static_cast<QDialog&>(dialog).accept();
    });
}

QString EditorFixture::answer(const QString& button, const std::function<void()>& open)
{
    QString text;
    withDialog<QMessageBox>(open, [&](QMessageBox& box) {
        text = box.text();
        for (QAbstractButton* candidate : box.buttons()) {
            if (bareText(candidate->text()) == bareText(button))
                return QTest::mouseClick(candidate, Qt::LeftButton);
        }
        qFatal("The message has no button called %s: %s", qPrintable(button), qPrintable(text));
    });
    return text;
}

void EditorFixture::enterText(const QString& text, const std::function<void()>& open)
{
    withDialog<QInputDialog>(open, [&](QInputDialog& dialog) {
        dialog.findChild<QLineEdit*>()->setText(text);
        dialog.accept();
    });
}

void EditorFixture::chooseFromMenu(const QString& item, const std::function<void()>& open)
{
    bool isChosen = false;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        if (!menu)
            return;
        poll.stop();
        for (QAction* action : menu->actions()) {
            if (bareText(action->text()) == bareText(item))
                menu->setActiveAction(action);
        }
        isChosen = menu->activeAction() != nullptr;
        QTest::keyClick(menu, isChosen ? Qt::Key_Return : Qt::Key_Escape);
    });
    poll.start(5);
    open();
    QVERIFY2(isChosen, qPrintable("No menu offered " + item));
}

QPoint EditorFixture::cellOf(QAbstractItemView& view, const QString& text, int column)
{
    const auto match = [&](Qt::MatchFlags how) {
        return view.model()->match(view.model()->index(0, 0), Qt::DisplayRole, text, 1,
                                   how | Qt::MatchCaseSensitive | Qt::MatchRecursive);
    };
    const QModelIndexList found = match(Qt::MatchExactly) + match(Qt::MatchStartsWith);
    if (found.empty())
        qFatal("There is no row called %s.", qPrintable(text));
    view.scrollTo(found[0]);
    return view.visualRect(found[0].siblingAtColumn(column)).center();
}

void EditorFixture::take(const QString& item)
{
    auto& palette = *find<QAbstractItemView>({}, &panel("Palette"));
    QTest::mouseClick(palette.viewport(), Qt::LeftButton, {}, cellOf(palette, item));
}

QString EditorFixture::selected()
{
    QStringList names;
    for (const int index : document().selection())
        names << QString::fromStdString(document().entity(index).name);
    names.sort();
    return names.join(' ');
}

QWidget& EditorFixture::panel(const QString& title)
{
    const auto* dock = m_window->findChild<QDockWidget*>(title);
    if (!dock)
        qFatal("There is no panel called %s.", qPrintable(title));
    m_window->showPanel(title);
    QApplication::processEvents();
    return *dock->widget()->findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly);
}

QWidget* EditorFixture::findVisible(const QMetaObject& type, const QString& name, QWidget* within)
{
    QWidget* root = within ? within : m_window.get();
    QWidget* found = nullptr;
    const auto search = [&] {
        for (QWidget* widget : QList{root} + root->findChildren<QWidget*>()) {
            if (!found && widget->isVisible() && type.cast(widget) && (name.isEmpty() || widget->objectName() == name))
                found = widget;
        }
        return found != nullptr;
    };
    QApplication::processEvents();
    if (!QTest::qWaitFor(search, 3000))
        qFatal("There is no visible %s called \"%s\".", type.className(), qPrintable(name));
    return found;
}

} // namespace garrison::test
