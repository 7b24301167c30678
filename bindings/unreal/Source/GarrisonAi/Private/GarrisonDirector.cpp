#include "GarrisonDirector.h"

#include "Engine/World.h"
#include "GarrisonComponents.h"
#include "IWebSocket.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"
#include "WebSocketsModule.h"

IMPLEMENT_MODULE(FDefaultModuleImpl, GarrisonAi);
DEFINE_LOG_CATEGORY_STATIC(LogGarrison, Log, All);

AGarrisonDirector::AGarrisonDirector()
{
    PrimaryActorTick.bCanEverTick = true;
    PrimaryActorTick.TickGroup = TG_PostPhysics; // After the game has moved its own.
}

// This comes before the BeginPlay of every actor in the map.
void AGarrisonDirector::PostInitializeComponents()
{
    Super::PostInitializeComponents();
    if (!GetWorld()->IsGameWorld())
        return;
    TArray<uint8> Bytes;
    char Error[1024] = "it cannot be read";
    garrison_game* Game = FFileHelper::LoadFileToArray(Bytes, *(FPaths::ProjectContentDir() / LevelFile))
        ? garrison_load(Bytes.GetData(), static_cast<size_t>(Bytes.Num()), Error, sizeof Error)
        : nullptr;
    if (!Game) {
        UE_LOG(LogGarrison, Error, TEXT("%s: %s"), *LevelFile, UTF8_TO_TCHAR(Error));
        return;
    }
    Stage = std::make_unique<garrison_stage::Stage>(Game);
    Stage->warn = [](const char* Message) { UE_LOG(LogGarrison, Warning, TEXT("%s"), UTF8_TO_TCHAR(Message)); };
    Stage->spawn = [this](const garrison_stage::Body& Body) { return SpawnEnemy(Body); };
    Stage->happened = [this](const garrison_event& Event) { OnEvent.Broadcast(Translate(Event)); };
    Stage->resynced = [this] { OnResynced.Broadcast(); };
    Stage->solidChanged = [this](const garrison_stage::Solid& Solid) {
        OnSolidChanged.Broadcast(UTF8_TO_TCHAR(garrison_text(GetGame(), Solid.name)), Solid.stands,
                                 garrison_stage::vectorOf(Solid.stance.feet), FRotator(0, Solid.stance.yaw, 0));
    };
    garrison_restart(Game, Seed);
#if !UE_BUILD_SHIPPING
    if (!Link.IsEmpty())
        Connect();
#endif
}

void AGarrisonDirector::Tick(float DeltaSeconds)
{
    Super::Tick(DeltaSeconds);
    if (!Stage)
        return;
    Stage->gameAppliesHits = bGameAppliesHits;
    Stage->update(DeltaSeconds);
}

void AGarrisonDirector::EndPlay(const EEndPlayReason::Type Reason)
{
    if (Socket.IsValid()) {
        Disconnect();
        Socket->Close();
        Socket.Reset();
    }
    Super::EndPlay(Reason);
}

garrison_stage::Actor* AGarrisonDirector::SpawnEnemy(const garrison_stage::Body& Body)
{
    const FString Type = UTF8_TO_TCHAR(garrison_text(GetGame(), Body.character.type));
    UClass* Class = Classes.FindRef(Type).Get();
    if (!Class) {
        if (!Type.IsEmpty() && !MissingTypes.Contains(Type)) {
            MissingTypes.Add(Type);
            UE_LOG(LogGarrison, Warning, TEXT("The director has no class for the type %s"), *Type);
        }
        return nullptr;
    }
    FActorSpawnParameters Parameters;
    Parameters.SpawnCollisionHandlingOverride = ESpawnActorCollisionHandlingMethod::AlwaysSpawn;
    const garrison_stage::Stance At = Body.stance();
    AActor* Made =
        GetWorld()->SpawnActor<AActor>(Class, garrison_stage::vectorOf(At.feet), FRotator(0, At.yaw, 0), Parameters);
    if (!Made)
        return nullptr;
    UGarrisonEnemyComponent* Enemy = Made->FindComponentByClass<UGarrisonEnemyComponent>();
    if (!Enemy) {
        Enemy = NewObject<UGarrisonEnemyComponent>(Made);
        Enemy->RegisterComponent();
    }
    Enemy->Director = this;
    return Enemy;
}

FGarrisonEvent AGarrisonDirector::Translate(const garrison_event& Event) const
{
    const auto NameOf = [this](garrison_word Word) { return FName(UTF8_TO_TCHAR(garrison_text(GetGame(), Word))); };
    FGarrisonEvent Told;
    Told.Kind = FName(UTF8_TO_TCHAR(garrison_name_of("event_kind", Event.kind)));
    Told.Who = UTF8_TO_TCHAR(garrison_name(GetGame(), Event.who));
    Told.Other = UTF8_TO_TCHAR(garrison_name(GetGame(), Event.other));
    Told.Ability = NameOf(Event.ability);
    Told.Amount = Event.amount;
    Told.Health = Event.health;
    Told.MaterialSlot = NameOf(Event.material_slot);
    Told.Socket = NameOf(Event.socket);
    Told.Effect = NameOf(Event.effect);
    return Told;
}

// The library refuses a null game, so these need no check of their own.

bool AGarrisonDirector::Damage(const FString& Who, float Amount, const FString& By)
{
    const garrison_id Victim = garrison_find(GetGame(), TCHAR_TO_UTF8(*Who));
    const garrison_id Attacker = By.IsEmpty() ? 0 : garrison_find(GetGame(), TCHAR_TO_UTF8(*By));
    return Victim != 0 && garrison_damage(GetGame(), Victim, Amount, GARRISON_UNSET, Attacker);
}

bool AGarrisonDirector::Respawn(const FString& Player, bool bAlone)
{
    const garrison_id Who = garrison_find(GetGame(), TCHAR_TO_UTF8(*Player));
    if (Who == 0 || !garrison_respawn(GetGame(), Who, bAlone))
        return false;
    Stage->notePlacing();
    return true;
}

bool AGarrisonDirector::Submit(const FString& StepJson)
{
    return garrison_submit(GetGame(), TCHAR_TO_UTF8(*StepJson));
}

TArray<uint8> AGarrisonDirector::SaveProgress()
{
    TArray<uint8> Progress;
    Progress.SetNumUninitialized(static_cast<int32>(garrison_save_progress(GetGame(), nullptr, 0)));
    garrison_save_progress(GetGame(), Progress.GetData(), static_cast<size_t>(Progress.Num()));
    return Progress;
}

bool AGarrisonDirector::LoadProgress(const TArray<uint8>& Progress)
{
    if (!garrison_load_progress(GetGame(), Progress.GetData(), static_cast<size_t>(Progress.Num())))
        return false;
    Stage->noteJump();
    return true;
}

// The engine calls these on the game thread, and does its own waiting on another.
void AGarrisonDirector::Connect()
{
    Socket = FModuleManager::LoadModuleChecked<FWebSocketsModule>(TEXT("WebSockets")).CreateWebSocket(Link);
    Socket->OnConnected().AddWeakLambda(this, [this] {
        const auto Send = [](void* User, const void* Bytes, size_t Size) {
            static_cast<IWebSocket*>(User)->Send(Bytes, Size, true);
        };
        if (Socket.IsValid())
            garrison_link(GetGame(), Send, Socket.Get());
    });
    Socket->OnBinaryMessage().AddWeakLambda(
        this, [this](const void* Bytes, SIZE_T Size, bool) { garrison_link_receive(GetGame(), Bytes, Size); });
    const auto End = [this](const FString& Why) {
        UE_LOG(LogGarrison, Warning, TEXT("The link to the editor has ended. %s"), *Why);
        Disconnect();
    };
    Socket->OnConnectionError().AddWeakLambda(this, End);
    Socket->OnClosed().AddWeakLambda(this, [End](int32, const FString& Why, bool) { End(Why); });
    Socket->Connect();
}

void AGarrisonDirector::Disconnect()
{
    garrison_link(GetGame(), nullptr, nullptr);
}
