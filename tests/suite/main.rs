//! The integration tests, as one binary so that there is one link.

#[cfg(feature = "navmesh")]
mod abilities;
mod abilities_embedded;
mod building;
mod bulk;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "navmesh")]
mod clutter;
#[cfg(feature = "navmesh")]
mod costs;
mod debugging;
#[cfg(feature = "cli")]
mod editors;
mod embedding;
mod embedding_game;
mod embedding_refusals;
mod evasion;
mod expectations;
mod fairness;
mod faults_bodies;
mod faults_caps;
mod faults_chases;
mod faults_errands;
mod faults_fights;
#[cfg(feature = "navmesh")]
mod faults_floors;
mod faults_judgement;
mod faults_orders;
mod faults_queues;
mod faults_steps;
mod faults_traffic;
mod files;
#[cfg(feature = "navmesh")]
mod files_exported;
mod files_messages;
mod files_mutated;
mod files_serialized;
mod finales;
#[cfg(feature = "navmesh")]
mod flight;
mod formats;
mod formats_pinned;
#[cfg(feature = "navmesh")]
mod formats_v2;
#[cfg(feature = "navmesh")]
mod formats_v3;
#[cfg(feature = "navmesh")]
mod generated;
#[cfg(feature = "navmesh")]
mod generator;
#[cfg(feature = "navmesh")]
mod ground_changes;
mod host;
#[cfg(feature = "navmesh")]
mod jumps;
mod knowledge;
mod language;
mod language_steps;
mod layering;
#[cfg(feature = "navmesh")]
mod level_files;
#[cfg(feature = "navmesh")]
mod levels;
#[cfg(feature = "navmesh")]
mod links;
mod manual;
mod maps;
mod numbers;
mod orders;
mod own_goals;
mod positions;
mod properties;
#[cfg(feature = "navmesh")]
mod reach;
mod recordings;
mod reload;
mod roles;
mod routes;
mod rules;
mod saves;
mod saves_forged;
mod saves_private;
mod saves_reloads;
mod searches;
mod senses;
mod sleep;
mod spikes;
mod statuses;
#[cfg(feature = "cli")]
mod sweeps;
mod tape;
mod telegraphs;
#[cfg(feature = "tiled")]
mod tiled_drawn;
#[cfg(feature = "navmesh")]
mod true_mesh;
