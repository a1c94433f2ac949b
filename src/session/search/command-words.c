/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The words come from the menus of osu!, Quaver, ArrowVortex and MikuMikuWorld, and from what their
 * charters say. A query that is exactly one phrase puts that command at the top, so give a short
 * phrase such as "flip" only to the command that people most likely mean by it. */
#include "config.h"

#include "session/search/command-words.h"

#include <glib/gi18n.h>

const TactusCommandWords tactus_command_words[] = {
  /* Translators: each text in the context "search words" lists what people might type to find one
   * command, with semicolons between the phrases. Do not translate word for word: list what
   * charters say in your language. The English words always work too, so you need not repeat them.
   * For Japanese, add readings in kana. These are for "New from Song…". */
  { "new", NC_ ("search words", "create chart;new map;new beatmap;new simfile") },
  /* Translators: words that find "Open…". */
  { "open", NC_ ("search words", "load;browse") },
  /* Translators: words that find "Start Page". */
  { "start-page", NC_ ("search words", "recent files;home;recover") },
  /* Translators: words that find "Restore Backup…". */
  { "restore-backup", NC_ ("search words", "autosave;old version;revert") },
  /* Translators: words that find "Import Difficulties…". */
  { "import", NC_ ("search words", "merge;add chart from file") },
  /* Translators: words that find "Export…". */
  { "export",
    NC_ ("search words",
         "convert;package;osu;osz;Quaver;qua;StepMania;sm;ssc;Clone Hero;sus;MIDI;web page") },
  /* Translators: words that find "Replace Audio…". */
  { "replace-audio", NC_ ("search words", "change music;music file;mp3;ogg") },
  /* Translators: words that find "Change Game". */
  { "set-profile", NC_ ("search words", "game mode;ruleset;profile") },
  /* Translators: words that find "Change Title". */
  { "set-title", NC_ ("search words", "song name;metadata") },
  /* Translators: words that find "Change Artist". */
  { "set-artist", NC_ ("search words", "composer;metadata") },
  /* Translators: words that find "Change Lead-In". */
  { "set-lead-in", NC_ ("search words", "silence at the start;audio lead-in") },
  /* Translators: words that find "Choose Jacket…". */
  { "choose-jacket", NC_ ("search words", "cover;album art;background;banner") },
  /* Translators: words that find "Quit". */
  { "quit", NC_ ("search words", "exit") },

  /* Translators: words that find "Paste Mirrored". */
  { "paste-mirrored", NC_ ("search words", "flip paste;paste flipped") },
  /* Translators: words that find "Duplicate". */
  { "duplicate", NC_ ("search words", "clone") },
  /* Translators: words that find "Paste and Push Later Notes". */
  { "paste-insert", NC_ ("search words", "insert paste") },
  /* Translators: words that find "Repeat…". */
  { "repeat", NC_ ("search words", "fill;copy several times") },
  /* Translators: words that find "Copy Timestamp". */
  { "copy-timestamp", NC_ ("search words", "modding;editor link;copy time") },
  /* Translators: words that find "Delete". */
  { "delete", NC_ ("search words", "remove notes;erase") },

  /* Translators: words that find "Select None". */
  { "select-none", NC_ ("search words", "deselect") },
  { "select-next", NULL, NC_ ("search result", "Select the Next Note") },
  { "select-previous", NULL, NC_ ("search result", "Select the Previous Note") },
  /* Translators: words that find "Before the Playhead". */
  { "select-before", NC_ ("search words", "before cursor"),
    NC_ ("search result", "Select Before the Playhead") },
  /* Translators: words that find "From the Playhead On". */
  { "select-from", NC_ ("search words", "after cursor;to the end"),
    NC_ ("search result", "Select From the Playhead On") },
  /* Translators: words that find "Taps". */
  { "select-taps", NC_ ("search words", "rice notes;steps"), NC_ ("search result", "Select Taps") },
  { "select-flicks", NULL, NC_ ("search result", "Select Flicks") },
  /* Translators: words that find "Holds". */
  { "select-holds", NC_ ("search words", "LNs;long notes;freezes;sustains"),
    NC_ ("search result", "Select Holds") },
  /* Translators: words that find "Slides". */
  { "select-slides", NC_ ("search words", "sliders"), NC_ ("search result", "Select Slides") },
  /* Translators: words that find "Mines". */
  { "select-mines", NC_ ("search words", "bombs"), NC_ ("search result", "Select Mines") },
  /* Translators: words that find "By Lane…". */
  { "select-lane", NC_ ("search words", "column"), NC_ ("search result", "Select by Lane…") },
  /* Translators: words that find "By Snap…". */
  { "select-snap", NC_ ("search words", "quantization;divisor"),
    NC_ ("search result", "Select by Snap…") },
  /* Translators: words that find "Off the Snap Lines". */
  { "select-off-snap", NC_ ("search words", "unsnapped notes;off grid"),
    NC_ ("search result", "Select Notes Off the Snap Lines") },
  /* Translators: words that find "Start Range Here". */
  { "range-start", NC_ ("search words", "select region;in point") },
  /* Translators: words that find "End Range Here". */
  { "range-end", NC_ ("search words", "select region;out point") },
  /* Translators: words that find "Select Range…". */
  { "select-range", NC_ ("search words", "select region;time selection") },

  /* Translators: words that find "Change to Tap". */
  { "make-tap", NC_ ("search words", "rice;no LN;holds to steps;convert to normal note") },
  /* Translators: words that find "Change to Hold". */
  { "make-hold", NC_ ("search words", "LN;long note;freeze;sustain;convert to hold") },
  /* Translators: words that find "Change to Slide". */
  { "make-slide", NC_ ("search words", "slider;convert to slide") },
  /* Translators: words that find "Change to Mine". */
  { "make-mine", NC_ ("search words", "bomb;convert to mine") },
  /* Translators: words that find "Next Flick Direction". */
  { "cycle-flick", NC_ ("search words", "flick type;arrow direction") },
  /* Translators: words that find "Change Kind". */
  { "toggle-kind", NC_ ("search words", "note type;toggle") },
  /* Translators: words that find "Properties". */
  { "edit-selection", NC_ ("search words", "inspector;edit note"),
    NC_ ("search result", "Properties of the Selection") },
  /* Translators: words that find "Change Length". */
  { "set-length", NC_ ("search words", "resize;LN length;duration") },
  /* Translators: words that find "Change Lane". */
  { "set-lane", NC_ ("search words", "column;move to lane") },
  /* Translators: words that find "Change Width". */
  { "set-width", NC_ ("search words", "note size;resize") },
  /* Translators: words that find "Change Curve". */
  { "set-curve", NC_ ("search words", "ease type;ease in;ease out") },

  /* Translators: words that find "Mirror". */
  { "mirror", NC_ ("search words", "flip;flip horizontally;swap lanes") },
  /* Translators: words that find "Reverse". */
  { "reverse", NC_ ("search words", "flip vertically;backwards") },
  /* Translators: words that find "Shuffle Lanes". */
  { "shuffle", NC_ ("search words", "randomize;scramble") },
  /* Translators: words that find "Quantize". */
  { "quantize", NC_ ("search words", "resnap;requantize;snap to grid") },
  /* Translators: words that find "Double Length". */
  { "double", NC_ ("search words", "expand;stretch;scale 2:1") },
  /* Translators: words that find "Halve Length". */
  { "halve", NC_ ("search words", "compress;shrink;scale 1:2") },
  /* Translators: words that find "Move Later". */
  { "move-later", NC_ ("search words", "nudge up;shift notes") },
  /* Translators: words that find "Move Earlier". */
  { "move-earlier", NC_ ("search words", "nudge down;shift notes") },
  /* Translators: words that find "Insert Bars…". */
  { "insert-bars", NC_ ("search words", "insert measures;insert beats;add space") },
  /* Translators: words that find "Remove Bars…". */
  { "remove-bars", NC_ ("search words", "delete measures;delete beats;remove space") },
  /* Translators: words that find "Insert Empty Range". */
  { "insert-range", NC_ ("search words", "insert time;add space") },
  /* Translators: words that find "Remove Range and Close the Gap". */
  { "remove-range", NC_ ("search words", "ripple delete;delete region") },

  /* Translators: words that find "Select". */
  { "tool-select", NC_ ("search words", "cursor;pointer"), NC_ ("search result", "Select Tool") },
  /* Translators: words that find "Note". */
  { "tool-note", NC_ ("search words", "place notes;draw;LN tool"),
    NC_ ("search result", "Note Tool") },
  /* Translators: words that find "Slide". */
  { "tool-slide", NC_ ("search words", "slider"), NC_ ("search result", "Slide Tool") },
  { "tool-flick", NULL, NC_ ("search result", "Flick Tool") },
  /* Translators: words that find "Back Out". */
  { "back-out", NC_ ("search words", "cancel;escape") },
  /* Translators: words that find "Finer Snap". */
  { "snap-finer", NC_ ("search words", "beat snap divisor;division;next snap") },
  /* Translators: words that find "Coarser Snap". */
  { "snap-coarser", NC_ ("search words", "beat snap divisor;division;previous snap") },
  /* Translators: words that find "Snap Off". */
  { "snap-0", NC_ ("search words", "no grid;free placement") },

  /* Translators: words that find "Find Timing". */
  { "find-timing", NC_ ("search words", "detect BPM;find BPM;auto sync;adjust sync") },
  /* Translators: words that find "Double Tempo". */
  { "double-tempo", NC_ ("search words", "double BPM") },
  /* Translators: words that find "Halve Tempo". */
  { "halve-tempo", NC_ ("search words", "half BPM") },
  /* Translators: words that find "Tempo Change…". */
  { "add-tempo",
    NC_ ("search words", "BPM;BPM change;add timing point;red line;uninherited point") },
  /* Translators: words that find "Meter Change…". */
  { "add-meter", NC_ ("search words", "time signature;measure length") },
  /* Translators: words that find "Stop…". */
  { "add-stop", NC_ ("search words", "delay;freeze;pause the scroll"),
    NC_ ("search result", "Add a Stop…") },
  /* Translators: words that find "Scroll Speed…". */
  { "add-speed",
    NC_ ("search words",
         "SV;add SV;scroll velocity;slider velocity;hi-speed;green line;inherited point;soflan") },
  /* Translators: words that find "Section…". */
  { "name-section", NC_ ("search words", "bookmark;label;marker;add section") },
  /* Translators: words that find "Remove Tempo Change". */
  { "remove-tempo", NC_ ("search words", "delete BPM change;delete timing point") },
  /* Translators: words that find "Remove Meter Change". */
  { "remove-meter", NC_ ("search words", "delete time signature") },
  /* Translators: words that find "Remove Scroll Speed". */
  { "remove-speed", NC_ ("search words", "delete SV;delete hi-speed") },
  /* Translators: words that find "Remove Section". */
  { "remove-section", NC_ ("search words", "delete bookmark;delete label") },
  /* Translators: words that find "Change Offset". */
  { "set-offset", NC_ ("search words", "music offset;first beat;gap;sync") },
  /* Translators: words that find "Change Tempo". */
  { "set-bpm", NC_ ("search words", "BPM;set BPM;edit tempo") },
  /* Translators: words that find "Change Meter". */
  { "set-meter", NC_ ("search words", "time signature") },
  /* Translators: words that find "Tap Tempo". */
  { "tap-tempo", NC_ ("search words", "tap BPM") },
  /* Translators: words that find "Notes Keep Their Times". */
  { "toggle-keep-times", NC_ ("search words", "time based;do not move notes with the BPM") },
  /* Translators: words that find "Own Timing for This Difficulty". */
  { "toggle-own-timing", NC_ ("search words", "split timing;per-chart BPM") },
  /* Translators: words that find "Own Scroll Speeds for This Difficulty". */
  { "toggle-own-speeds", NC_ ("search words", "per-chart SV") },
  /* Translators: words that find "Move Notes to Onsets". */
  { "move-to-onsets", NC_ ("search words", "snap to audio;transients") },
  /* Translators: words that find "Speed Graph". */
  { "toggle-speed-graph", NC_ ("search words", "SV graph;SV editor;SV lines"),
    NC_ ("search result", "Show the Speed Graph") },
  /* Translators: words that find "Show the Next Scroll Group". */
  { "next-speed-group", NC_ ("search words", "timing group;hi-speed layer") },
  /* Translators: words that find "Speed Ramp…". */
  { "ramp-speed",
    NC_ ("search words", "SV ramp;linear SV;exponential SV;ease;accelerate;slow down") },
  /* Translators: words that find "Stutter…". */
  { "stutter-speed", NC_ ("search words", "stutter SV;bump") },
  /* Translators: words that find "Teleport…". */
  { "teleport-speed", NC_ ("search words", "teleport SV;displace;warp") },
  /* Translators: words that find "Cancel Out Tempo Changes…". */
  { "cancel-tempo-speed", NC_ ("search words", "normalize SV;normalize BPM;constant scroll") },
  /* Translators: words that find "Multiply Speeds…". */
  { "scale-speeds", NC_ ("search words", "scale SV;SV multiplier") },
  /* Translators: words that find "Select Scroll Speeds". */
  { "select-speeds", NC_ ("search words", "select SVs;select green lines") },

  /* Translators: words that find "Next Difficulty". */
  { "next-difficulty", NC_ ("search words", "next chart;switch diff") },
  /* Translators: words that find "Previous Difficulty". */
  { "previous-difficulty", NC_ ("search words", "previous chart;switch diff") },
  /* Translators: words that find "Show Another as Ghosts". */
  { "cycle-ghosts", NC_ ("search words", "onion skin;overlay;reference difficulty") },
  /* Translators: words that find "Edit Difficulty". */
  { "edit-difficulty", NC_ ("search words", "chart properties") },
  /* Translators: words that find "Add Difficulty". */
  { "add-difficulty", NC_ ("search words", "new chart;new diff;create difficulty") },
  /* Translators: words that find "Duplicate Difficulty". */
  { "duplicate-difficulty", NC_ ("search words", "copy chart;copy diff") },
  /* Translators: words that find "Delete Difficulty". */
  { "delete-difficulty", NC_ ("search words", "delete chart;remove diff") },
  /* Translators: words that find "Rename Difficulty". */
  { "rename-difficulty", NC_ ("search words", "diff name;version") },
  /* Translators: words that find "Change Level". */
  { "set-level", NC_ ("search words", "rating;difficulty number;stars") },
  /* Translators: words that find "Change Lanes". */
  { "set-lanes", NC_ ("search words", "key count;keymode;columns;4K;7K") },
  /* Translators: words that find "Change Author". */
  { "set-author", NC_ ("search words", "mapper;charter;creator;designer;step artist") },
  /* Translators: words that find "Change Rules". */
  { "set-rules", NC_ ("search words", "judgement;timing windows;OD") },
  /* Translators: words that find "Draft Notes…". */
  { "draft", NC_ ("search words", "generate notes;auto chart;downchart") },
  /* Translators: words that find "Use Estimated Level". */
  { "use-estimated-level", NC_ ("search words", "star rating;calculate difficulty") },

  /* Translators: words that find "One Snap Later". */
  { "step-forward", NC_ ("search words", "next tick;seek forwards") },
  /* Translators: words that find "One Snap Earlier". */
  { "step-back", NC_ ("search words", "previous tick;seek backwards") },
  /* Translators: words that find "One Bar Later". */
  { "bar-forward", NC_ ("search words", "next measure") },
  /* Translators: words that find "One Bar Earlier". */
  { "bar-back", NC_ ("search words", "previous measure") },
  /* Translators: words that find "First Beat". */
  { "go-to-start", NC_ ("search words", "beginning;chart start"),
    NC_ ("search result", "Go to the First Beat") },
  /* Translators: words that find "End of Song". */
  { "go-to-end", NC_ ("search words", "last beat;chart end"),
    NC_ ("search result", "Go to the End of the Song") },
  /* Translators: words that find "Next Section". */
  { "next-section", NC_ ("search words", "next bookmark") },
  /* Translators: words that find "Previous Section". */
  { "previous-section", NC_ ("search words", "previous bookmark") },
  /* Translators: words that find "Go to Bar or Time…". */
  { "go-to", NC_ ("search words", "jump;seek;go to measure;timestamp") },

  /* Translators: words that find "Normal Zoom". */
  { "zoom-default", NC_ ("search words", "reset zoom") },
  /* Translators: words that find "Whole Song". */
  { "zoom-whole", NC_ ("search words", "fit"), NC_ ("search result", "Zoom to the Whole Song") },
  /* Translators: words that find "Spectrogram". */
  { "spectrogram", NC_ ("search words", "waveform;frequencies") },
  /* Translators: words that find "Color Notes by Snap". */
  { "color-by-snap", NC_ ("search words", "snap colours;quantization colors") },
  /* Translators: words that find "Onsets". */
  { "show-onsets", NC_ ("search words", "transients"), NC_ ("search result", "Show Onsets") },
  /* Translators: words that find "Sidebar". */
  { "toggle-sidebar", NC_ ("search words", "panel"), NC_ ("search result", "Show the Sidebar") },
  /* Translators: words that find "Preview". */
  { "toggle-preview", NC_ ("search words", "gameplay view;autoplay"),
    NC_ ("search result", "Show the Preview") },
  /* Translators: words that find "Song". */
  { "show-song-page", NC_ ("search words", "metadata;song setup;song properties;chart list"),
    NC_ ("search result", "Show the Song Page") },
  /* Translators: words that find "Timing". */
  { "show-timing-page", NC_ ("search words", "timing points;BPM list;SV list;tempo breakdown"),
    NC_ ("search result", "Show the Timing Page") },
  /* Translators: words that find "Checks". */
  { "show-checks-page", NC_ ("search words", "verify;AiMod;AutoMod;problems;errors"),
    NC_ ("search result", "Show the Checks Page") },
  /* Translators: words that find "Game". */
  { "show-game-page", NC_ ("search words", "profile;kiai;preview point"),
    NC_ ("search result", "Show the Game Page") },
  /* Translators: words that find "Scroll Faster". */
  { "scroll-faster", NC_ ("search words", "note speed;speed mod"),
    NC_ ("search result", "Scroll the Preview Faster") },
  /* Translators: words that find "Scroll Slower". */
  { "scroll-slower", NC_ ("search words", "note speed;speed mod"),
    NC_ ("search result", "Scroll the Preview Slower") },
  /* Translators: words that find "Preview Fills the Window". */
  { "expand-preview", NC_ ("search words", "fullscreen preview") },

  /* Translators: words that find "Slower". */
  { "play-slower", NC_ ("search words", "playback rate;slow down"),
    NC_ ("search result", "Play Slower") },
  /* Translators: words that find "Faster". */
  { "play-faster", NC_ ("search words", "playback rate;speed up"),
    NC_ ("search result", "Play Faster") },
  /* Translators: words that find "Normal Speed". */
  { "play-normal-speed", NC_ ("search words", "reset playback rate"),
    NC_ ("search result", "Play at Normal Speed") },
  /* Translators: words that find "Loop". */
  { "toggle-loop", NC_ ("search words", "repeat playback;A-B") },
  /* Translators: words that find "Metronome". */
  { "toggle-metronome", NC_ ("search words", "beat tick;click") },
  /* Translators: words that find "Note Sounds". */
  { "toggle-note-sounds", NC_ ("search words", "hitsounds;note tick;assist tick;clap;SE") },
  /* Translators: words that find "Calibrate Latency…". */
  { "calibrate", NC_ ("search words", "audio offset;global offset;input lag") },
  /* Translators: words that find "Mute or Unmute a Stem…". */
  { "mute-stem", NC_ ("search words", "mute track;instrument"),
    NC_ ("search result", "Mute or Unmute a Stem") },
  /* Translators: words that find "Solo or Unsolo a Stem…". */
  { "solo-stem", NC_ ("search words", "solo track;isolate instrument"),
    NC_ ("search result", "Solo or Unsolo a Stem") },
  /* Translators: words that find "Hear All Stems". */
  { "hear-all-stems", NC_ ("search words", "unmute all;unsolo;full mix") },
  /* Translators: words that find "Playtest". */
  { "playtest", NC_ ("search words", "test play;test map;gameplay") },
  /* Translators: words that find "Retry". */
  { "retry-playtest", NC_ ("search words", "restart"),
    NC_ ("search result", "Retry the Playtest") },

  /* Translators: words that find "Next Problem". */
  { "next-problem", NC_ ("search words", "next error;next warning") },
  /* Translators: words that find "Compare with Last Save". */
  { "compare-with-saved", NC_ ("search words", "diff;what changed") },
  /* Translators: words that find "Export Picture…". */
  { "export-picture", NC_ ("search words", "image;screenshot;PNG") },
  /* Translators: words that find "Find a Command…". */
  { "find-command", NC_ ("search words", "search;command palette") },

  /* Translators: words that find "Preferences". */
  { "preferences", NC_ ("search words", "settings;options;language;theme;key config;keybinds") },
  /* Translators: words that find "Keyboard Shortcuts". */
  { "show-shortcuts", NC_ ("search words", "hotkeys;keybinds;help") },
  /* Translators: words that find "About Tactus". */
  { "about", NC_ ("search words", "version;licence") },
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
