<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<schemalist gettext-domain="tactus">
  <!-- The values are TactusCountIn's. -->
  <enum id="org.tactus.Tactus.playback.CountIn">
    <value nick="never" value="0"/>
    <value nick="once" value="1"/>
    <value nick="always" value="2"/>
  </enum>
  <schema id="org.tactus.Tactus.playback" path="/org/tactus/Tactus/playback/">
    <key name="metronome" type="b">
      <default>false</default>
      <summary>Metronome</summary>
    </key>
    <key name="note-sounds" type="b">
      <default>true</default>
      <summary>Note Sounds</summary>
    </key>
    <key name="music-volume" type="i">
      <range min="0" max="100"/>
      <default>85</default>
      <summary>Music</summary>
    </key>
    <key name="note-volume" type="i">
      <range min="0" max="100"/>
      <default>90</default>
      <summary>Note Sounds</summary>
    </key>
    <key name="metronome-volume" type="i">
      <range min="0" max="100"/>
      <default>90</default>
      <summary>Metronome</summary>
    </key>
    <key name="keep-pitch" type="b">
      <default>true</default>
      <summary>Keep Pitch</summary>
    </key>
    <key name="count-in" enum="org.tactus.Tactus.playback.CountIn">
      <default>'once'</default>
      <summary>Count-In</summary>
    </key>
    <key name="audio-latency-ms" type="i">
      <range min="-500" max="500"/>
      <default>0</default>
      <summary>Audio Latency</summary>
    </key>
    <key name="input-latency-ms" type="i">
      <range min="-500" max="500"/>
      <default>0</default>
      <summary>Input Latency</summary>
    </key>
  </schema>
</schemalist>
