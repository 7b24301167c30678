#include "GarrisonComponents.h"

#include "Components/CapsuleComponent.h"
#include "GarrisonDirector.h"
#include "Kismet/GameplayStatics.h"

garrison_stage::Body* UGarrisonBodyComponent::GetBody() const
{
    return IsValid(Director) ? Body : nullptr;
}

FString UGarrisonBodyComponent::GetEntityName() const
{
    return GetBody() ? FString(UTF8_TO_TCHAR(garrison_name(Director->GetGame(), Body->character.id))) : FString();
}

void UGarrisonBodyComponent::EndPlay(const EEndPlayReason::Type Reason)
{
    Body = nullptr;
    if (Director && Director->GetStage())
        Director->GetStage()->detach(*this);
    Super::EndPlay(Reason);
}

FVector UGarrisonBodyComponent::FeetToOrigin() const
{
    const UCapsuleComponent* Capsule = Cast<UCapsuleComponent>(GetOwner()->GetRootComponent());
    return FVector(0, 0, Capsule ? Capsule->GetScaledCapsuleHalfHeight() : 0);
}

garrison_stage::Stance UGarrisonBodyComponent::stance() const
{
    const FVector Feet = GetOwner()->GetActorLocation() - FeetToOrigin();
    return {{Feet.X, Feet.Y, Feet.Z}, GetOwner()->GetActorRotation().Yaw};
}

void UGarrisonBodyComponent::place(const garrison_stage::Stance& Stance)
{
    GetOwner()->SetActorLocationAndRotation(garrison_stage::vectorOf(Stance.feet) + FeetToOrigin(),
                                            FRotator(0, Stance.yaw, 0), false, nullptr, ETeleportType::TeleportPhysics);
}

void UGarrisonBodyComponent::enter(garrison_stage::Body& Entered)
{
    Body = &Entered;
    OnEnter.Broadcast();
}

void UGarrisonBodyComponent::hear(const garrison_event& Event)
{
    OnEvent.Broadcast(Director->Translate(Event));
}

void UGarrisonBodyComponent::leave(bool bHasDied)
{
    Body = nullptr;
    if (bHasDied)
        OnDied.Broadcast();
}

void UGarrisonPlayerComponent::BeginPlay()
{
    Super::BeginPlay();
    if (!Director)
        Director = Cast<AGarrisonDirector>(UGameplayStatics::GetActorOfClass(this, AGarrisonDirector::StaticClass()));
    if (Director && Director->GetStage())
        Director->GetStage()->attach(TCHAR_TO_UTF8(*Entity), *this);
}

FVector UGarrisonEnemyComponent::GetWantedVelocity() const
{
    return GetBody() ? garrison_stage::vectorOf(GetBody()->wantedVelocity()) : FVector(0, 0, 0);
}

FRotator UGarrisonEnemyComponent::GetWantedRotation() const
{
    return GetBody() ? FRotator(0, GetBody()->wantedYaw(), 0) : GetOwner()->GetActorRotation();
}

void UGarrisonEnemyComponent::Land()
{
    if (GetBody() && GetBody()->awaitsLanding())
        garrison_land(Director->GetGame(), GetBody()->character.id);
}

void UGarrisonEnemyComponent::leave(bool bHasDied)
{
    Super::leave(bHasDied);
    if (bHasDied && CorpseSeconds > 0)
        GetOwner()->SetLifeSpan(CorpseSeconds);
    else
        GetOwner()->Destroy();
}
