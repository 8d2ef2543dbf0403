//! The places in a policy's settings that the chart must read. The chart knows no setting by name.

use serde::Serialize;

use crate::admission::request::Operation;
use crate::kubernetes::kinds::Subresource;

/// Places in the settings, each as keys joined by dots, such as `resources.gates.id`.
///
/// A path goes on into each item of a list, and the key `*` into each value of a map. A path that
/// ends in `=text` finds only that text. No path finds `false` or an empty value.
pub type SettingPaths = &'static [&'static str];

/// A setting that names kinds, and what the policy needs for each of those kinds.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct KindSetting {
    /// The entries of the setting. The other paths start at an entry. Without this path, they start
    /// at the top of the settings.
    pub entries: SettingPaths,
    /// The kinds.
    pub kinds: SettingPaths,
    /// The kinds' `apiVersion`s, where an entry gives those separately.
    pub api_versions: SettingPaths,
    /// Globs for the only versions that the policy judges.
    pub versions: SettingPaths,
    /// The name of the kinds' resource, where an entry may give it.
    pub plural: SettingPaths,
    /// If there are any such paths, only an entry that has one of them counts.
    pub only_with: SettingPaths,
    /// An entry that has one of these paths does not count.
    pub unless: SettingPaths,
    /// The kinds that need nothing more than the presets give them, each as `group/Kind`.
    pub except: Vec<&'static str>,
    /// The policy is sent every such write to the object itself, whatever the write changes.
    pub operations: &'static [Operation],
    /// The policy is sent every UPDATE of these subresources.
    pub subresources: &'static [Subresource],
    /// Whether the API server must convert each write to the `apiVersion` that the entry gives.
    pub pins_api_version: bool,
    /// Whether the policy looks the kinds up.
    pub is_looked_up: bool,
}

/// A setting that is a map, and whose keys must be names that the policy knows.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct KnownKeys {
    /// The setting, such as `controllers`.
    pub setting: &'static str,
    /// What a key names, such as `controller`.
    pub noun: &'static str,
    /// The names that are always known.
    pub built_in: Vec<&'static str>,
    /// Where the settings bring in further names.
    pub declared_at: SettingPaths,
}
