#include "tests/editor/support/EditorFixture.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QCompleter>
#include <QLineEdit>

namespace garrison::test {

class NamingTargetsTest : public QObject {
    Q_OBJECT

    static void open(EditorFixture& editor)
    {
        editor.openYard(R"({"kind": "placer", "name": "guard", "position": [105, 0, 230], "enemy": "knight"},
            {"kind": "volume", "name": "zone", "position": [130, 0, 210]},
            {"kind": "volume", "name": "spare_zone", "position": [130, 0, 230], "enabled": false},
            {"kind": "door", "name": "gate", "position": [112, 0, 220]},
            {"kind": "relay", "name": "relay", "position": [112, 0, 210],
             "targets": [{"to": "gate", "do": "shut"}, {"to": "zone", "do": "shut"}]})");
        editor.lookFromAbove();
        editor.document().selectNames({"relay"});
        editor.settle();
    }

    static QLineEdit* adder(EditorFixture& editor)
    {
        return editor.find<QLineEdit>("adder", editor.find<QWidget>("targets"));
    }

    static QLineEdit* firstName(EditorFixture& editor)
    {
        const auto fields = editor.find<QWidget>("targets")->findChildren<QLineEdit*>();
        return *std::ranges::find_if(fields,
                                     [](QLineEdit* field) { return field->isVisible() && field->text() == "gate"; });
    }

    static QAbstractItemView& offer(EditorFixture& editor, const QString& typed)
    {
        adder(editor)->setFocus();
        QTest::keyClicks(adder(editor), typed);
        return *adder(editor)->completer()->popup();
    }

    static std::string targetsIn(EditorFixture& editor)
    {
        std::string text;
        for (const Call& call : editor.entity("relay").as<Relay>()->targets)
            text += fmt::format("{} {}, ", nameOf(call.verb), call.to);
        return text;
    }

private slots:
    void aNewOrTurnedCallDoesSomething()
    {
        EditorFixture editor;
        open(editor);
        for (const char* name : {"zone", "spare_zone", "gate"})
            editor.type(adder(editor), name);
        QCOMPARE(targetsIn(editor), "shut gate, shut zone, disable zone, enable spare_zone, call gate, ");
        editor.type(firstName(editor), "guard");
        QCOMPARE(targetsIn(editor), "call guard, shut zone, disable zone, enable spare_zone, call gate, ");
    }

    void aClickOrEnterOnANameTakesItOnceAndClearsTheField()
    {
        EditorFixture editor;
        open(editor);
        QAbstractItemView& names = offer(editor, "spare");
        // No move comes first, as when the list opens under a resting pointer.
        const QPoint first = names.visualRect(names.model()->index(0, 0)).center();
        EditorFixture::mouse(*names.viewport(), QEvent::MouseButtonPress, first);
        EditorFixture::mouse(*names.viewport(), QEvent::MouseButtonRelease, first);
        editor.settle();
        QCOMPARE(adder(editor)->text(), "");

        QTest::keyClick(&offer(editor, "gua"), Qt::Key_Down);
        QTest::keyClick(&names, Qt::Key_Return);
        editor.settle();
        QCOMPARE(adder(editor)->text(), "");
        QCOMPARE(targetsIn(editor), "shut gate, shut zone, enable spare_zone, call guard, ");
    }

    void aClickBesideTheListGoesOnToWhatWasClicked()
    {
        EditorFixture editor;
        open(editor);
        QAbstractItemView& names = offer(editor, "guard");
        const QPoint pixel = editor.pixelOf({105, 0, 230});
        EditorFixture::mouse(names, QEvent::MouseButtonPress,
                             names.mapFromGlobal(editor.viewport().mapToGlobal(pixel)));
        QVERIFY(!names.isVisible());
        editor.settle();
        QCOMPARE(editor.selected(), "guard");
        QCOMPARE(targetsIn(editor), "shut gate, shut zone, call guard, ");

        editor.document().selectNames({"relay"});
        editor.settle();
        QAbstractItemView& again = offer(editor, "gate");
        const auto* box = editor.find<QCheckBox>({}, editor.find<QWidget>("enabled"));
        EditorFixture::mouse(again, QEvent::MouseButtonPress,
                             again.mapFromGlobal(box->mapToGlobal(QPoint(6, box->height() / 2))));
        QVERIFY(!editor.entity("relay").enabled);
    }

    void onASmallScreenATargetsNameCanBeRead()
    {
        EditorFixture editor;
        open(editor);
        const auto* name = firstName(editor);
        QVERIFY(name->width() - name->textMargins().right()
                > name->fontMetrics().horizontalAdvance("wave_1_raider_1") + 12);
    }
};

GARRISON_SUITE(NamingTargetsTest);

} // namespace garrison::test

#include "NamingTargetsTest.moc"
