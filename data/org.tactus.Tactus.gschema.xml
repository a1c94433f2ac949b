<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<schemalist gettext-domain="tactus">
  <!-- The values are AdwColorScheme's. -->
  <enum id="org.tactus.Tactus.ColorScheme">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="4"/>
  </enum>
  <!-- The values are TactusExportPackage's. -->
  <enum id="org.tactus.Tactus.ExportPackage">
    <value nick="file" value="0"/>
    <value nick="folder" value="1"/>
    <value nick="archive" value="2"/>
  </enum>
  <schema id="org.tactus.Tactus" path="/org/tactus/Tactus/">
    <key name="color-scheme" enum="org.tactus.Tactus.ColorScheme">
      <default>'system'</default>
      <summary>Style</summary>
    </key>
    <key name="language" type="s">
      <default>''</default>
      <summary>Language</summary>
    </key>
    <key name="shortcuts" type="a{sas}">
      <default>{}</default>
      <summary>Keyboard Shortcuts</summary>
    </key>
    <key name="export-format" type="s">
      <default>''</default>
      <summary>The name of the export format that was last chosen</summary>
    </key>
    <key name="export-formats-by-file" type="a(ss)">
      <default>[]</default>
      <summary>Files, newest first, each with the export format that was last chosen for it</summary>
    </key>
    <key name="export-package" enum="org.tactus.Tactus.ExportPackage">
      <default>'file'</default>
      <summary>Export As</summary>
    </key>
    <key name="export-all-difficulties" type="b">
      <default>true</default>
      <summary>All Difficulties</summary>
    </key>
    <key name="export-audio-as-ogg" type="b">
      <default>true</default>
      <summary>Audio as Ogg</summary>
    </key>
    <key name="recent-searches" type="as">
      <default>[]</default>
      <summary>What was last chosen in the command search, newest first</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1440, 900)</default>
      <summary>Window size</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Window is maximized</summary>
    </key>
    <key name="show-sidebar" type="b">
      <default>true</default>
      <summary>Sidebar</summary>
    </key>
    <key name="show-preview" type="b">
      <default>true</default>
      <summary>Preview</summary>
    </key>
    <key name="preview-width" type="i">
      <default>0</default>
      <summary>Width of the preview, or 0 for a third of the room</summary>
    </key>
    <key name="zoom" type="d">
      <range min="0.01" max="40000"/>
      <default>270</default>
      <summary>Pixels a second on the timeline</summary>
    </key>
    <key name="spectrogram" type="b">
      <default>false</default>
      <summary>Spectrogram</summary>
    </key>
    <key name="color-by-snap" type="b">
      <default>false</default>
      <summary>Color Notes by Snap</summary>
    </key>
    <key name="show-hint" type="b">
      <default>true</default>
      <summary>Say how to place a note on an empty timeline</summary>
    </key>
  </schema>
</schemalist>
