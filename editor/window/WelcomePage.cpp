#include "editor/window/WelcomePage.h"

#include "editor/window/FileCommands.h"
#include "editor/workbench/Resources.h"
#include "editor/workbench/Theme.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace garrison {

namespace {

QLabel* centred(QLabel* label)
{
    label->setAlignment(Qt::AlignCenter);
    return label;
}

QLabel* pictureOf(const QIcon& icon, int side)
{
    auto* label = new QLabel;
    label->setPixmap(icon.pixmap(side, side));
    return centred(label);
}

QPushButton* makeCard(const QString& iconName, const QString& title, const QString& advice, std::function<void()> run)
{
    auto* card = new QPushButton;
    card->setObjectName(title);
    card->setAccessibleName(title);
    card->setProperty("role", "card");
    card->setFixedSize(200, 148);
    card->setCursor(Qt::PointingHandCursor);
    auto* heading = new QLabel(title);
    heading->setProperty("role", "heading");
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(14, 18, 14, 14);
    for (QLabel* label : {pictureOf(themeIcon(iconName, theme::kAccent), 34), heading, makeHintLabel(advice)}) {
        label->setAttribute(Qt::WA_TransparentForMouseEvents);
        column->addWidget(centred(label));
    }
    QObject::connect(card, &QPushButton::clicked, card, std::move(run));
    return card;
}

QWidget* makeRecentList(const std::function<void(const QString&)>& open)
{
    auto* list = new QListWidget;
    list->setObjectName("recent");
    list->setTextElideMode(Qt::ElideRight);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setStyleSheet("QListView { background: transparent }");
    for (const QString& path : FileCommands::recentFiles()) {
        const QFileInfo file(path);
        auto* item = new QListWidgetItem(themeIcon("open", theme::kDimText),
                                         file.fileName() + "    " + QDir::toNativeSeparators(file.path()), list);
        item->setData(Qt::UserRole, path);
    }
    list->setFixedSize(836, 26 * list->count());
    QObject::connect(list, &QListWidget::itemClicked, list,
                     [open](const QListWidgetItem* item) { open(item->data(Qt::UserRole).toString()); });
    return list;
}

} // namespace

QWidget* makeWelcomePage(const std::function<void(const QString&)>& open, const std::function<void()>& importLevel)
{
    auto* page = new QWidget;
    auto* title = new QLabel("Garrison");
    title->setStyleSheet("font-size: 28px");

    auto* cards = new QHBoxLayout;
    cards->setSpacing(12);
    cards->addStretch();
    for (const Sample& sample : kSamples)
        cards->addWidget(
            makeCard(sample.name, sample.command, sample.advice, [open, sample] { open(samplePath(sample.name)); }));
    cards->addWidget(makeCard("import", "Import a level", "FBX, glTF, OBJ, COLLADA, PLY or STL.", importLevel));
    cards->addWidget(
        makeCard("open", "Open a layout", "A .garrison or .json file that you saved.", [open] { open({}); }));
    cards->addStretch();

    auto* column = new QVBoxLayout(page);
    column->addStretch(2);
    column->addWidget(pictureOf(themeIcon("garrison"), 72));
    column->addWidget(centred(title));
    column->addWidget(
        centred(makeHintLabel("Place enemies in a level, press Play, and see why they do what they do.")));
    column->addSpacing(24);
    column->addLayout(cards);
    column->addSpacing(16);
    column->addWidget(makeRecentList(open), 0, Qt::AlignHCenter);
    column->addWidget(centred(makeHintLabel("Or drop a layout or a mesh file on this window.")));
    column->addStretch(3);
    return page;
}

} // namespace garrison
