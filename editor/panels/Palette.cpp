#include "editor/panels/Panels.h"
#include "editor/tools/Catalogue.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Tool.h"
#include "viewport/QtTypes.h"

#include <QListWidget>
#include <QMenu>
#include <QMouseEvent>
#include <QScrollBar>

namespace garrison {

namespace {

/// A click takes an item in hand, for placing again and again. A drag into the viewport places one.
class Palette : public QListWidget {
public:
    explicit Palette(Editing& editing)
        : m_editing(editing)
    {
        setFlow(LeftToRight);
        setWrapping(true);
        setResizeMode(Adjust);
        setIconSize({17, 17});
        setFocusPolicy(Qt::NoFocus);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        reserveScrollBar(*this);
        setVerticalScrollMode(ScrollPerPixel);
        setViewportMargins(5, 0, 0, 0);
        setStyleSheet("QListView::item { padding: 0 }");
        connect(&editing.document, &Document::changed, this, [this](const Change& change) {
            if (change.after.header)
                fill();
        });
        connect(&editing.models, &Models::loaded, this, &Palette::fill);
        connect(&editing, &Editing::toolChanged, this, &Palette::markTool);
    }

protected:
    void resizeEvent(QResizeEvent* event) override
    {
        fitColumns();
        QListWidget::resizeEvent(event);
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        const CatalogueItem* chosen = catalogueItemAt(event->pos());
        m_isCarrying = chosen && event->button() == Qt::LeftButton;
        if (m_isCarrying)
            chosen->take(m_editing);
    }

    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        if (const auto pointer = overViewport(event))
            m_editing.tool()->hover(*pointer);
    }

    void mouseReleaseEvent(QMouseEvent* event) override
    {
        if (const auto pointer = overViewport(event)) {
            const int before = m_editing.document.count();
            Tool* tool = m_editing.tool();
            tool->press(*pointer);
            tool->release(*pointer);
            // A route has only begun.
            if (m_editing.document.count() != before)
                m_editing.endTool();
        }
        m_isCarrying = false;
    }

    void contextMenuEvent(QContextMenuEvent* event) override
    {
        if (const CatalogueItem* chosen = catalogueItemAt(event->pos()); chosen && chosen->isOwnTemplate) {
            QMenu menu;
            menu.addAction("Remove this template",
                           [this, name = chosen->title] { removeTemplate(m_editing.document, name.toStdString()); });
            menu.exec(event->globalPos());
        }
    }

private:
    const CatalogueItem* catalogueItemAt(QPoint pixel) const
    {
        const QVariant index = indexAt(pixel).data(Qt::UserRole);
        return index.isValid() ? &m_catalogue[index.toULongLong()] : nullptr;
    }

    std::optional<Pointer> overViewport(const QMouseEvent* event) const
    {
        const QPoint pixel = m_editing.viewport.mapFromGlobal(event->globalPosition().toPoint());
        if (!m_isCarrying || !m_editing.tool() || !m_editing.viewport.rect().contains(pixel))
            return std::nullopt;
        return Pointer{toVec2(pixel), {}};
    }

    void fill()
    {
        const int scroll = verticalScrollBar()->value();
        clear();
        m_catalogue = catalogueOf(m_editing);
        for (std::size_t i = 0; i < m_catalogue.size(); ++i) {
            const CatalogueItem& entry = m_catalogue[i];
            if (i == 0 || entry.section != m_catalogue[i - 1].section) {
                auto* heading = new QListWidgetItem(entry.section.toUpper(), this);
                QFont smaller = font();
                smaller.setPointSizeF(smaller.pointSizeF() - 2);
                smaller.setLetterSpacing(QFont::AbsoluteSpacing, 0.8);
                heading->setFont(smaller);
                heading->setFlags({});
                heading->setForeground(toQColor(theme::kDimText));
                heading->setTextAlignment(Qt::AlignLeft | Qt::AlignBottom);
            }
            auto* item = new QListWidgetItem(entry.icon, entry.title, this);
            item->setToolTip(plainTip(entry.help));
            item->setData(Qt::UserRole, static_cast<qulonglong>(i));
        }
        fitColumns();
        markTool();
        verticalScrollBar()->setValue(scroll);
    }

    void fitColumns()
    {
        const int whole = viewport()->width() - 2;
        const int columns = std::max(1, whole / (fontMetrics().horizontalAdvance("Wave spawner") + 26));
        for (int row = 0; row < count(); ++row) {
            const bool isHeading = !item(row)->data(Qt::UserRole).isValid();
            item(row)->setSizeHint({isHeading ? whole : whole / columns, fontMetrics().height() + (isHeading ? 5 : 7)});
        }
    }

    void markTool()
    {
        clearSelection();
        if (const Tool* tool = m_editing.tool())
            setCurrentItem(findItems(tool->objectName(), Qt::MatchExactly).value(0), QItemSelectionModel::Select);
    }

    Editing& m_editing;
    std::vector<CatalogueItem> m_catalogue;
    bool m_isCarrying = false;
};

} // namespace

QWidget* makePalette(Editing& editing)
{
    return new Palette(editing);
}

} // namespace garrison
