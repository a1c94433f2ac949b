/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The words come from the menus of osu!, Quaver, ArrowVortex and MikuMikuWorld, and from what their
 * charters say. A query that is exactly one phrase puts that command at the top, so give a short
 * phrase such as "flip" only to the command that people most likely mean by it. */
#include "config.h"

#include "session/search/command-words.h"

#include <glib/gi18n.h>

const TactusCommandWords tactus_command_words[] = {
  { "new",
    /* Translators: each text in the context "search words" lists what people might type to find one
     * command, with semicolons between the phrases. Do not translate word for word: list what
     * charters say in your language. The English words always work too, so you need not repeat
     * them. For Japanese, add readings in kana. These are for "New from Song…". */
    NC_ ("search words", "create chart;new map;new beatmap;new simfile") },
  { "open",
    /* Translators: words that find "Open…". */
    NC_ ("search words", "load;browse") },
  { "start-page",
    /* Translators: words that find "Start Page". */
    NC_ ("search words", "recent files;home;recover") },
  { "restore-backup",
    /* Translators: words that find "Restore Backup…". */
    NC_ ("search words", "autosave;old version;revert") },
  { "import",
    /* Translators: words that find "Import Difficulties…". */
    NC_ ("search words", "merge;add chart from file") },
  { "export",
    /* Translators: words that find "Export…". */
    NC_ ("search words", "convert;package;osu;osz;qua;sm;ssc;sus;MIDI;web page") },
  { "replace-audio",
    /* Translators: words that find "Replace Audio…". */
    NC_ ("search words", "change music;music file;mp3;ogg") },
  { "set-profile",
    /* Translators: words that find "Change Game". */
    NC_ ("search words", "game mode;ruleset;profile") },
  { "set-title",
    /* Translators: words that find "Change Title". */
    NC_ ("search words", "song name;metadata") },
  { "set-artist",
    /* Translators: words that find "Change Artist". */
    NC_ ("search words", "composer;metadata") },
  { "set-lead-in",
    /* Translators: words that find "Change Lead-In". */
    NC_ ("search words", "silence at the start;audio lead-in") },
  { "choose-jacket",
    /* Translators: words that find "Choose Jacket…". */
    NC_ ("search words", "cover;album art;background;banner") },
  { "quit",
    /* Translators: words that find "Quit". */
    NC_ ("search words", "exit") },

  { "paste-mirrored",
    /* Translators: words that find "Paste Mirrored". */
    NC_ ("search words", "flip paste;paste flipped") },
  { "duplicate",
    /* Translators: words that find "Duplicate". */
    NC_ ("search words", "clone") },
  { "paste-insert",
    /* Translators: words that find "Paste and Push Later Notes". */
    NC_ ("search words", "insert paste") },
  { "repeat",
    /* Translators: words that find "Repeat…". */
    NC_ ("search words", "fill;copy several times") },
  { "copy-timestamp",
    /* Translators: words that find "Copy Timestamp". */
    NC_ ("search words", "modding;editor link;copy time") },
  { "delete",
    /* Translators: words that find "Delete". */
    NC_ ("search words", "remove notes;erase") },

  { "select-none",
    /* Translators: words that find "Select None". */
    NC_ ("search words", "deselect") },
  { "select-next", NULL, NC_ ("search result", "Select the Next Note") },
  { "select-previous", NULL, NC_ ("search result", "Select the Previous Note") },
  { "select-before",
    /* Translators: words that find "Before the Playhead". */
    NC_ ("search words", "before cursor"), NC_ ("search result", "Select Before the Playhead") },
  { "select-from",
    /* Translators: words that find "From the Playhead On". */
    NC_ ("search words", "after cursor;to the end"),
    NC_ ("search result", "Select From the Playhead On") },
  { "select-taps",
    /* Translators: words that find "Taps". */
    NC_ ("search words", "rice notes;steps"), NC_ ("search result", "Select Taps") },
  { "select-flicks", NULL, NC_ ("search result", "Select Flicks") },
  { "select-holds",
    /* Translators: words that find "Holds". */
    NC_ ("search words", "LNs;long notes;freezes;sustains"),
    NC_ ("search result", "Select Holds") },
  { "select-slides",
    /* Translators: words that find "Slides". */
    NC_ ("search words", "sliders"), NC_ ("search result", "Select Slides") },
  { "select-mines",
    /* Translators: words that find "Mines". */
    NC_ ("search words", "bombs"), NC_ ("search result", "Select Mines") },
  { "select-lane",
    /* Translators: words that find "By Lane…". */
    NC_ ("search words", "column"), NC_ ("search result", "Select by Lane…") },
  { "select-snap",
    /* Translators: words that find "By Snap…". */
    NC_ ("search words", "quantization;divisor"), NC_ ("search result", "Select by Snap…") },
  { "select-off-snap",
    /* Translators: words that find "Off the Snap Lines". */
    NC_ ("search words", "unsnapped notes;off grid"),
    NC_ ("search result", "Select Notes Off the Snap Lines") },
  { "range-start",
    /* Translators: words that find "Start Range Here". */
    NC_ ("search words", "select region;in point") },
  { "range-end",
    /* Translators: words that find "End Range Here". */
    NC_ ("search words", "select region;out point") },
  { "select-range",
    /* Translators: words that find "Select Range…". */
    NC_ ("search words", "select region;time selection") },

  { "make-tap",
    /* Translators: words that find "Change to Tap". */
    NC_ ("search words", "rice;no LN;holds to steps;convert to normal note") },
  { "make-hold",
    /* Translators: words that find "Change to Hold". */
    NC_ ("search words", "LN;long note;freeze;sustain;convert to hold") },
  { "make-slide",
    /* Translators: words that find "Change to Slide". */
    NC_ ("search words", "slider;convert to slide") },
  { "make-mine",
    /* Translators: words that find "Change to Mine". */
    NC_ ("search words", "bomb;convert to mine") },
  { "cycle-flick",
    /* Translators: words that find "Next Flick Direction". */
    NC_ ("search words", "flick type;arrow direction") },
  { "toggle-kind",
    /* Translators: words that find "Change Kind". */
    NC_ ("search words", "note type;toggle") },
  { "edit-selection",
    /* Translators: words that find "Properties". */
    NC_ ("search words", "inspector;edit note"),
    NC_ ("search result", "Properties of the Selection") },
  { "set-length",
    /* Translators: words that find "Change Length". */
    NC_ ("search words", "resize;LN length;duration") },
  { "set-lane",
    /* Translators: words that find "Change Lane". */
    NC_ ("search words", "column;move to lane") },
  { "set-width",
    /* Translators: words that find "Change Width". */
    NC_ ("search words", "note size;resize") },
  { "set-curve",
    /* Translators: words that find "Change Curve". */
    NC_ ("search words", "ease type;ease in;ease out") },

  { "mirror",
    /* Translators: words that find "Mirror". */
    NC_ ("search words", "flip;flip horizontally;swap lanes") },
  { "reverse",
    /* Translators: words that find "Reverse". */
    NC_ ("search words", "flip vertically;backwards") },
  { "shuffle",
    /* Translators: words that find "Shuffle Lanes". */
    NC_ ("search words", "randomize;scramble") },
  { "quantize",
    /* Translators: words that find "Quantize". */
    NC_ ("search words", "resnap;requantize;snap to grid") },
  { "double",
    /* Translators: words that find "Double Length". */
    NC_ ("search words", "expand;stretch;scale 2:1") },
  { "halve",
    /* Translators: words that find "Halve Length". */
    NC_ ("search words", "compress;shrink;scale 1:2") },
  { "move-later",
    /* Translators: words that find "Move Later". */
    NC_ ("search words", "nudge up;shift notes") },
  { "move-earlier",
    /* Translators: words that find "Move Earlier". */
    NC_ ("search words", "nudge down;shift notes") },
  { "insert-bars",
    /* Translators: words that find "Insert Bars…". */
    NC_ ("search words", "insert measures;insert beats;add space") },
  { "remove-bars",
    /* Translators: words that find "Remove Bars…". */
    NC_ ("search words", "delete measures;delete beats;remove space") },
  { "insert-range",
    /* Translators: words that find "Insert Empty Range". */
    NC_ ("search words", "insert time;add space") },
  { "remove-range",
    /* Translators: words that find "Remove Range and Close the Gap". */
    NC_ ("search words", "ripple delete;delete region") },

  { "tool-select",
    /* Translators: words that find "Select". */
    NC_ ("search words", "cursor;pointer"), NC_ ("search result", "Select Tool") },
  { "tool-note",
    /* Translators: words that find "Note". */
    NC_ ("search words", "place notes;draw;LN tool"), NC_ ("search result", "Note Tool") },
  { "tool-slide",
    /* Translators: words that find "Slide". */
    NC_ ("search words", "slider"), NC_ ("search result", "Slide Tool") },
  { "tool-flick", NULL, NC_ ("search result", "Flick Tool") },
  { "back-out",
    /* Translators: words that find "Back Out". */
    NC_ ("search words", "cancel;escape") },
  { "snap-finer",
    /* Translators: words that find "Finer Snap". */
    NC_ ("search words", "beat snap divisor;division;next snap") },
  { "snap-coarser",
    /* Translators: words that find "Coarser Snap". */
    NC_ ("search words", "beat snap divisor;division;previous snap") },
  { "snap-0",
    /* Translators: words that find "Snap Off". */
    NC_ ("search words", "no grid;free placement") },

  { "find-timing",
    /* Translators: words that find "Find Timing". */
    NC_ ("search words", "detect BPM;find BPM;auto sync;adjust sync") },
  { "double-tempo",
    /* Translators: words that find "Double Tempo". */
    NC_ ("search words", "double BPM") },
  { "halve-tempo",
    /* Translators: words that find "Halve Tempo". */
    NC_ ("search words", "half BPM") },
  { "add-tempo",
    /* Translators: words that find "Tempo Change…". */
    NC_ ("search words", "BPM;BPM change;add timing point;red line;uninherited point") },
  { "add-meter",
    /* Translators: words that find "Meter Change…". */
    NC_ ("search words", "time signature;measure length") },
  { "add-stop",
    /* Translators: words that find "Stop…". */
    NC_ ("search words", "delay;freeze;pause the scroll"), NC_ ("search result", "Add a Stop…") },
  { "add-speed",
    /* Translators: words that find "Scroll Speed…". */
    NC_ ("search words", "SV;add SV;scroll velocity;hi-speed;green line;inherited point") },
  { "name-section",
    /* Translators: words that find "Section…". */
    NC_ ("search words", "bookmark;label;marker;add section") },
  { "remove-tempo",
    /* Translators: words that find "Remove Tempo Change". */
    NC_ ("search words", "delete BPM change;delete timing point") },
  { "remove-meter",
    /* Translators: words that find "Remove Meter Change". */
    NC_ ("search words", "delete time signature") },
  { "remove-speed",
    /* Translators: words that find "Remove Scroll Speed". */
    NC_ ("search words", "delete SV;delete hi-speed") },
  { "remove-section",
    /* Translators: words that find "Remove Section". */
    NC_ ("search words", "delete bookmark;delete label") },
  { "set-offset",
    /* Translators: words that find "Change Offset". */
    NC_ ("search words", "music offset;first beat;gap;sync") },
  { "set-bpm",
    /* Translators: words that find "Change Tempo". */
    NC_ ("search words", "BPM;set BPM;edit tempo") },
  { "set-meter",
    /* Translators: words that find "Change Meter". */
    NC_ ("search words", "time signature") },
  { "tap-tempo",
    /* Translators: words that find "Tap Tempo". */
    NC_ ("search words", "tap BPM") },
  { "toggle-keep-times",
    /* Translators: words that find "Notes Keep Their Times". */
    NC_ ("search words", "time based;do not move notes with the BPM") },
  { "toggle-own-timing",
    /* Translators: words that find "Own Timing for This Difficulty". */
    NC_ ("search words", "split timing;per-chart BPM") },
  { "toggle-own-speeds",
    /* Translators: words that find "Own Scroll Speeds for This Difficulty". */
    NC_ ("search words", "per-chart SV") },
  { "move-to-onsets",
    /* Translators: words that find "Move Notes to Onsets". */
    NC_ ("search words", "snap to audio;transients") },
  { "toggle-speed-graph",
    /* Translators: words that find "Speed Graph". */
    NC_ ("search words", "SV graph;SV editor;SV lines"),
    NC_ ("search result", "Show the Speed Graph") },
  { "next-speed-group",
    /* Translators: words that find "Show the Next Scroll Group". */
    NC_ ("search words", "timing group;hi-speed layer") },
  { "ramp-speed",
    /* Translators: words that find "Speed Ramp…". */
    NC_ ("search words", "SV ramp;linear SV;exponential SV;ease;accelerate;slow down") },
  { "stutter-speed",
    /* Translators: words that find "Stutter…". */
    NC_ ("search words", "stutter SV;bump") },
  { "teleport-speed",
    /* Translators: words that find "Teleport…". */
    NC_ ("search words", "teleport SV;displace;warp") },
  { "cancel-tempo-speed",
    /* Translators: words that find "Cancel Out Tempo Changes…". */
    NC_ ("search words", "normalize SV;normalize BPM;constant scroll") },
  { "scale-speeds",
    /* Translators: words that find "Multiply Speeds…". */
    NC_ ("search words", "scale SV;SV multiplier") },
  { "select-speeds",
    /* Translators: words that find "Select Scroll Speeds". */
    NC_ ("search words", "select SVs;select green lines") },
  /* Translators: words that find "Put in New Scroll Group". */
  { "new-scroll-group", NC_ ("search words", "timing group;TG;hi-speed layer;SV group") },
  /* Translators: words that find "Put in Scroll Group…". */
  { "set-scroll-group", NC_ ("search words", "timing group;TG;move to layer;SV group") },
  /* Translators: words that find "Take Out of Scroll Group". */
  { "leave-scroll-group", NC_ ("search words", "remove from timing group;default layer") },
  /* Translators: words that find "Select Notes of Scroll Group…". */
  { "select-scroll-group", NC_ ("search words", "select timing group;select layer") },
  /* Translators: words that find "Rename Scroll Group…". */
  { "rename-scroll-group", NC_ ("search words", "rename timing group;rename layer") },
  /* Translators: words that find "Remove Scroll Group…". */
  { "remove-scroll-group", NC_ ("search words", "delete timing group;delete layer") },

  { "next-difficulty",
    /* Translators: words that find "Next Difficulty". */
    NC_ ("search words", "next chart;switch diff") },
  { "previous-difficulty",
    /* Translators: words that find "Previous Difficulty". */
    NC_ ("search words", "previous chart;switch diff") },
  { "cycle-ghosts",
    /* Translators: words that find "Show Another as Ghosts". */
    NC_ ("search words", "onion skin;overlay;reference difficulty") },
  { "edit-difficulty",
    /* Translators: words that find "Edit Difficulty". */
    NC_ ("search words", "chart properties") },
  { "add-difficulty",
    /* Translators: words that find "Add Difficulty". */
    NC_ ("search words", "new chart;new diff;create difficulty") },
  { "duplicate-difficulty",
    /* Translators: words that find "Duplicate Difficulty". */
    NC_ ("search words", "copy chart;copy diff") },
  { "delete-difficulty",
    /* Translators: words that find "Delete Difficulty". */
    NC_ ("search words", "delete chart;remove diff") },
  { "rename-difficulty",
    /* Translators: words that find "Rename Difficulty". */
    NC_ ("search words", "diff name;version") },
  { "set-level",
    /* Translators: words that find "Change Level". */
    NC_ ("search words", "rating;difficulty number;stars") },
  { "set-lanes",
    /* Translators: words that find "Change Lanes". */
    NC_ ("search words", "key count;keymode;columns;4K;7K") },
  { "set-author",
    /* Translators: words that find "Change Author". */
    NC_ ("search words", "mapper;charter;creator;designer;step artist") },
  { "set-rules",
    /* Translators: words that find "Change Rules". */
    NC_ ("search words", "judgement;timing windows;OD") },
  { "draft",
    /* Translators: words that find "Draft Notes…". */
    NC_ ("search words", "generate notes;auto chart;downchart") },
  { "use-estimated-level",
    /* Translators: words that find "Use Estimated Level". */
    NC_ ("search words", "star rating;calculate difficulty") },

  { "step-forward",
    /* Translators: words that find "One Snap Later". */
    NC_ ("search words", "next tick;seek forwards") },
  { "step-back",
    /* Translators: words that find "One Snap Earlier". */
    NC_ ("search words", "previous tick;seek backwards") },
  { "bar-forward",
    /* Translators: words that find "One Bar Later". */
    NC_ ("search words", "next measure") },
  { "bar-back",
    /* Translators: words that find "One Bar Earlier". */
    NC_ ("search words", "previous measure") },
  { "go-to-start",
    /* Translators: words that find "First Beat". */
    NC_ ("search words", "beginning;chart start"), NC_ ("search result", "Go to the First Beat") },
  { "go-to-end",
    /* Translators: words that find "End of Song". */
    NC_ ("search words", "last beat;chart end"),
    NC_ ("search result", "Go to the End of the Song") },
  { "next-section",
    /* Translators: words that find "Next Section". */
    NC_ ("search words", "next bookmark") },
  { "previous-section",
    /* Translators: words that find "Previous Section". */
    NC_ ("search words", "previous bookmark") },
  { "go-to",
    /* Translators: words that find "Go to Bar or Time…". */
    NC_ ("search words", "jump;seek;go to measure;timestamp") },

  { "zoom-default",
    /* Translators: words that find "Normal Zoom". */
    NC_ ("search words", "reset zoom") },
  { "zoom-whole",
    /* Translators: words that find "Whole Song". */
    NC_ ("search words", "fit"), NC_ ("search result", "Zoom to the Whole Song") },
  { "spectrogram",
    /* Translators: words that find "Spectrogram". */
    NC_ ("search words", "waveform;frequencies") },
  { "color-by-snap",
    /* Translators: words that find "Color Notes by Snap". */
    NC_ ("search words", "snap colours;quantization colors") },
  { "show-onsets",
    /* Translators: words that find "Onsets". */
    NC_ ("search words", "transients"), NC_ ("search result", "Show Onsets") },
  { "toggle-sidebar",
    /* Translators: words that find "Sidebar". */
    NC_ ("search words", "panel"), NC_ ("search result", "Show the Sidebar") },
  { "toggle-preview",
    /* Translators: words that find "Preview". */
    NC_ ("search words", "gameplay view;autoplay"), NC_ ("search result", "Show the Preview") },
  { "show-song-page",
    /* Translators: words that find "Song". */
    NC_ ("search words", "metadata;song setup;song properties;chart list"),
    NC_ ("search result", "Show the Song Page") },
  { "show-timing-page",
    /* Translators: words that find "Timing". */
    NC_ ("search words", "timing points;BPM list;SV list;tempo breakdown"),
    NC_ ("search result", "Show the Timing Page") },
  { "show-checks-page",
    /* Translators: words that find "Checks". */
    NC_ ("search words", "verify;AiMod;AutoMod;problems;errors"),
    NC_ ("search result", "Show the Checks Page") },
  { "show-game-page",
    /* Translators: words that find "Game". */
    NC_ ("search words", "profile;kiai;preview point"),
    NC_ ("search result", "Show the Game Page") },
  { "scroll-faster",
    /* Translators: words that find "Scroll Faster". */
    NC_ ("search words", "note speed;speed mod"),
    NC_ ("search result", "Scroll the Preview Faster") },
  { "scroll-slower",
    /* Translators: words that find "Scroll Slower". */
    NC_ ("search words", "note speed;speed mod"),
    NC_ ("search result", "Scroll the Preview Slower") },
  { "expand-preview",
    /* Translators: words that find "Preview Fills the Window". */
    NC_ ("search words", "fullscreen preview") },

  { "play-slower",
    /* Translators: words that find "Slower". */
    NC_ ("search words", "playback rate;slow down"), NC_ ("search result", "Play Slower") },
  { "play-faster",
    /* Translators: words that find "Faster". */
    NC_ ("search words", "playback rate;speed up"), NC_ ("search result", "Play Faster") },
  { "play-normal-speed",
    /* Translators: words that find "Normal Speed". */
    NC_ ("search words", "reset playback rate"), NC_ ("search result", "Play at Normal Speed") },
  { "toggle-loop",
    /* Translators: words that find "Loop". */
    NC_ ("search words", "repeat playback;A-B") },
  { "toggle-metronome",
    /* Translators: words that find "Metronome". */
    NC_ ("search words", "beat tick;click") },
  { "toggle-note-sounds",
    /* Translators: words that find "Note Sounds". */
    NC_ ("search words", "hitsounds;note tick;assist tick;clap;SE") },
  { "calibrate",
    /* Translators: words that find "Calibrate Latency…". */
    NC_ ("search words", "audio offset;global offset;input lag") },
  { "mute-stem",
    /* Translators: words that find "Mute or Unmute a Stem…". */
    NC_ ("search words", "mute track;instrument;mixer;silence"),
    NC_ ("search result", "Mute or Unmute a Stem") },
  { "solo-stem",
    /* Translators: words that find "Solo or Unsolo a Stem…". */
    NC_ ("search words", "solo track;isolate instrument"),
    NC_ ("search result", "Solo or Unsolo a Stem") },
  { "hear-all-stems",
    /* Translators: words that find "Hear All Stems". */
    NC_ ("search words", "unmute all;unsolo;full mix") },
  { "playtest",
    /* Translators: words that find "Playtest". */
    NC_ ("search words", "test play;test map;gameplay") },
  { "retry-playtest",
    /* Translators: words that find "Retry". */
    NC_ ("search words", "restart"), NC_ ("search result", "Retry the Playtest") },

  { "next-problem",
    /* Translators: words that find "Next Problem". */
    NC_ ("search words", "next error;next warning") },
  { "compare-with-saved",
    /* Translators: words that find "Compare with Last Save". */
    NC_ ("search words", "diff;what changed") },
  { "export-picture",
    /* Translators: words that find "Export Picture…". */
    NC_ ("search words", "image;screenshot;PNG") },
  { "find-command",
    /* Translators: words that find "Find a Command…". */
    NC_ ("search words", "search;command palette") },

  { "preferences",
    /* Translators: words that find "Preferences". */
    NC_ ("search words", "settings;options;language;theme;key config;keybinds") },
  { "show-shortcuts",
    /* Translators: words that find "Keyboard Shortcuts". */
    NC_ ("search words", "hotkeys;keybinds;help") },
  { "about",
    /* Translators: words that find "About Tactus". */
    NC_ ("search words", "version;licence") },
  { NULL },
};

const TactusCommandWords *
tactus_command_words_find (const char *command)
{
  for (const TactusCommandWords *row = tactus_command_words; row->command != NULL; row++)
    if (g_str_equal (row->command, command))
      return row;
  return NULL;
}
