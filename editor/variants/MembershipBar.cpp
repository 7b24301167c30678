#include "editor/variants/MembershipBar.h"

#include "core/layout/VariantList.h"
#include "editor/document/Document.h"
#include "editor/document/Operations.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>

#include <algorithm>

namespace garrison {

namespace {

class MembershipBar : public QWidget {
public:
    explicit MembershipBar(Document& document)
        : m_document(document)
        , m_grid(new QGridLayout(this))
    {
        m_grid->setContentsMargins(8, 0, 9, 2);
        m_grid->setVerticalSpacing(2);
        m_grid->setColumnStretch(kColumns + 1, 1);
        auto* title = new QLabel("In");
        title->setProperty("role", "field");
        m_grid->addWidget(title, 1, 0);
        m_grid->addWidget(m_note, 0, 0, 1, kColumns + 2);
        m_note->setObjectName("variant note");
        m_note->setStyleSheet("color: " + toQColor(theme::kVariant).name());
        for (const auto signal : {&Document::variantsChanged, &Document::selectionChanged})
            connect(&document, signal, this, &MembershipBar::refresh);
        refresh();
    }

private:
    static constexpr int kColumns = 3;

    void makeBoxes()
    {
        std::ranges::for_each(std::exchange(m_boxes, {}), retire);
        for (const std::string& name : m_names) {
            auto* box = new QCheckBox(fontMetrics().elidedText(toQString(name), Qt::ElideRight, 64).replace('&', "&&"));
            box->setObjectName("in " + toQString(name));
            box->setToolTip(plainTip("Whether the variant " + toQString(name) + " has it"));
            connect(box, &QCheckBox::clicked, this, [this, name] { toggle(name); });
            const auto place = static_cast<int>(m_boxes.size());
            m_grid->addWidget(box, 1 + place / kColumns, 1 + place % kColumns);
            m_boxes.push_back(box);
        }
    }

    Qt::CheckState stateIn(const std::string& name) const
    {
        const auto count = std::ranges::count_if(m_document.selection(), [&](int index) {
            const std::vector<std::string>& names = m_document.entity(index).onlyIn;
            return names.empty() || std::ranges::count(names, name) > 0;
        });
        if (count == 0)
            return Qt::Unchecked;
        return count == std::ssize(m_document.selection()) ? Qt::Checked : Qt::PartiallyChecked;
    }

    void refresh()
    {
        setVisible(m_document.current() && !m_document.whole().variants.empty());
        if (isHidden())
            return;
        if (std::exchange(m_names, variantNames(m_document.whole())) != variantNames(m_document.whole()))
            makeBoxes();
        for (std::size_t i = 0; i < m_boxes.size(); ++i)
            m_boxes[i]->setCheckState(stateIn(m_names[i]));
        const std::string shown(m_document.layout().variantName());
        const bool isLeftOut = stateIn(shown) == Qt::Unchecked;
        m_note->setText(QString(isLeftOut ? "Not in %1, so it does nothing here." : "Edits here change only %1.")
                            .arg(toQString(shown)));
        m_note->setVisible(isLeftOut || !m_document.variant().empty());
    }

    void toggle(const std::string& name)
    {
        const bool isIn = stateIn(name) != Qt::Checked;
        const QString title =
            QString(isIn ? "Put %1 in %2" : "Leave %1 out of %2").arg(describeSelection(m_document), toQString(name));
        bool isDone = true;
        m_document.editWhole(title, [&](Layout& layout) {
            for (const int index : m_document.selection())
                isDone &= setInVariant(layout, layout.entities[static_cast<std::size_t>(index)], name, isIn);
        });
        refresh();
        if (!isDone) {
            m_note->setText("An entity must be in one variant at least.");
            m_note->show();
        }
    }

    Document& m_document;
    QGridLayout* m_grid;
    QLabel* m_note = makeHintLabel();
    std::vector<std::string> m_names;
    std::vector<QCheckBox*> m_boxes;
};

} // namespace

QWidget* makeMembershipBar(Document& document)
{
    return new MembershipBar(document);
}

} // namespace garrison
