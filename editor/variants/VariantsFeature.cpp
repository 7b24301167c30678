#include "core/layout/References.h"
#include "core/layout/VariantList.h"
#include "editor/document/Document.h"
#include "editor/document/Operations.h"
#include "editor/export/ExportTargets.h"
#include "editor/play/Playback.h"
#include "editor/variants/Comparison.h"
#include "editor/variants/OverridesDialog.h"
#include "editor/workbench/Banners.h"
#include "editor/workbench/Feature.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QInputDialog>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

#include <set>
#include <utility>

namespace garrison {

/// The toolbar's choice of variant, with its menu.
class VariantsFeature : public Feature {
public:
    explicit VariantsFeature(Workbench& workbench)
        : m_workbench(workbench)
        , m_document(workbench.document())
        , m_playback(*workbench.mainWindow().findChild<Playback*>())
        , m_comparison(m_playback)
        , m_menu(new QMenu("Variant", &workbench.mainWindow()))
    {
        m_button->setObjectName("variant");
        m_button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        m_button->setPopupMode(QToolButton::InstantPopup);
        m_button->setFocusPolicy(Qt::NoFocus);
        m_button->setMenu(m_menu);
        workbench.addTools("Variant").addWidget(m_button);
        workbench.menu(Menu::Edit).addSeparator();
        workbench.menu(Menu::Edit).addMenu(m_menu);
        connect(m_menu, &QMenu::aboutToShow, this, &VariantsFeature::fillMenu);
        connect(&m_document, &Document::variantsChanged, this, &VariantsFeature::refresh);
        refresh();
    }

    bool isBusy() const override { return m_comparison.isBusy(); }

private:
    static QString menuText(std::string_view name) { return toQString(name).replace('&', "&&"); }
    std::string shown() const { return std::string(m_document.layout().variantName()); }

    void refresh()
    {
        constexpr int kWidestName = 80; // pixels
        const bool isPlain = m_document.variant().empty();
        const QString name = m_document.layout().variant.empty() ? "Variants" : toQString(shown());
        const QString text =
            m_button->fontMetrics().elidedText(name, Qt::ElideRight, kWidestName).replace('&', "&&") + " ▾";
        m_menu->menuAction()->setEnabled(m_document.isOpen());
        m_button->setToolTip(plainTip(isPlain ? "The variant on show, such as easy or hard. Edits now go to the plain "
                                                "layout, which the others follow."
                                              : "The variant on show. Edits now change only " + name + '.'));
        if (m_button->text() != text) {
            m_button->setText(text);
            m_button->setIcon(themeIcon("variant", isPlain ? theme::kText : theme::kWindow));
            m_button->setStyleSheet(isPlain
                                        ? ""
                                        : QString("QToolButton { background: %1; color: %2; }")
                                              .arg(toQColor(theme::kVariant).name(), toQColor(theme::kWindow).name()));
        }
        if (std::exchange(m_announced, m_comparison.variant()) == m_comparison.variant())
            return;
        if (m_announced.empty())
            return m_workbench.banners().dismiss("comparison");
        m_workbench.banners().post("comparison", theme::kVariant,
                                   QString("The ghosts play the same steps in %1.").arg(toQString(m_announced)),
                                   {{"Stop comparing", [this] { compareWith({}); }}});
    }

    void fillMenu()
    {
        m_menu->clear();
        const std::vector<std::string> names = variantNames(m_document.whole());
        const bool isVariant = !m_document.variant().empty();
        for (const std::string& name : names)
            addChoice(menuText(name), name == shown(), [this, name] { m_document.showVariant(name); });
        m_menu->addSeparator();
        m_menu->addAction(themeIcon("add"), "New variant…", this, &VariantsFeature::create);
        m_menu->addAction("Rename…", this, &VariantsFeature::rename)->setEnabled(isVariant);
        m_menu->addAction(themeIcon("delete"), "Delete", this, &VariantsFeature::remove)->setEnabled(isVariant);
        m_menu->addAction("What it changes…", this, [this] { showOverrides(m_workbench); })->setEnabled(isVariant);
        m_menu->addSeparator();
        for (const std::string& name : names) {
            const bool isOn = name == m_comparison.variant();
            if (name != shown())
                addChoice("Show " + menuText(name) + " as ghosts", isOn,
                          [this, name, isOn] { compareWith(isOn ? "" : name); });
        }
    }

    void addChoice(const QString& text, bool isChecked, std::function<void()> run)
    {
        QAction* action = m_menu->addAction(text, this, std::move(run));
        action->setCheckable(true);
        action->setChecked(isChecked);
    }

    void compareWith(const std::string& name)
    {
        m_comparison.compareWith(name);
        refresh();
        if (!name.empty() && !m_playback.isStarted())
            m_playback.play();
    }

    /// Asks until the name is free. Empty if the designer gives up.
    std::string askForName(const QString& title, const QString& question, const std::string& offered)
    {
        QInputDialog dialog(&m_workbench.mainWindow());
        dialog.setWindowTitle(title);
        dialog.setTextValue(toQString(offered));
        dialog.findChild<QLineEdit*>()->setMinimumWidth(300);
        for (QString label = question;;) {
            dialog.setLabelText(plainTip(label));
            std::string name =
                dialog.exec() == QDialog::Accepted ? dialog.textValue().trimmed().toStdString() : shown();
            if (dialog.result() != QDialog::Accepted || name == m_document.variant())
                return {};
            const Result<> free = checkVariantName(m_document.whole(), name);
            if (free)
                return name;
            label = toQString(free.error().message) + " Another name:";
        }
    }

    void create()
    {
        const auto isTaken = [this](const std::string& name) { return m_document.whole().variants.contains(name); };
        const std::string offered = uniqueName(isTaken("hard") && !isTaken("easy") ? "easy" : "hard", isTaken);
        const std::string name = askForName(
            "New variant", QString("It starts as a copy of \"%1\". Its name:").arg(toQString(shown())), offered);
        if (name.empty())
            return;
        m_document.editWhole(
            "Add the variant " + toQString(name),
            [&](Layout& layout) { addVariant(layout, name, m_document.variant()); }, name);
        m_workbench.showMessage(
            QString("What you change, place or delete now differs only in %1.").arg(toQString(name)));
    }

    void rename()
    {
        const std::string old = shown();
        const std::string name = askForName("Rename the variant", "Its new name:", old);
        const auto change = [&](Layout& layout) {
            renameEverywhere(layout, Names::Variant, {{old, name}});
            moveExportTargets(layout, old, name);
        };
        if (!name.empty())
            m_document.editWhole("Rename the variant " + toQString(old), change, name);
    }

    void remove()
    {
        const std::string name = shown();
        std::set<std::string> own;
        for (const Entity& entity : m_document.layout().entities) {
            if (entity.onlyIn == std::vector{name})
                own.insert(entity.name);
        }
        const std::size_t scenarios = m_document.layout().definitions.scenarios.size();
        m_document.editWhole("Delete the variant " + toQString(name), [&](Layout& layout) {
            deleteFromAll(layout, own);
            removeVariant(layout, name);
            moveExportTargets(layout, name, {});
        });
        m_workbench.showMessage(
            QString("Deleted %1, with what only it had (entities: %2, scenarios: %3). Undo brings it back.")
                .arg(toQString(name), QString::number(own.size()),
                     QString::number(scenarios - m_document.layout().definitions.scenarios.size())));
    }

    Workbench& m_workbench;
    Document& m_document;
    Playback& m_playback;
    Comparison m_comparison;
    std::string m_announced; ///< The variant that the banner names.
    QMenu* m_menu;
    QToolButton* m_button = new QToolButton;
};

GARRISON_FEATURE(VariantsFeature, 110);

} // namespace garrison
