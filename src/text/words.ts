// The word lists that tell a full stop from the dot of an abbreviation.

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** A name follows these. They count only when capitalized: "20 ms." may end a sentence. */
export const TITLES = setOf(`Mr Mrs Ms Mx Dr Drs Prof Rev Fr Hon Rt Messrs Mme Mlle Sen Sens Rep Reps Gov Pres Gen Col
  Maj Capt Cpt Lt Sgt Cpl Pvt Pfc Spc Adm Cmdr Cdr Brig Det Insp Supt Atty Amb Msgr Mt Ft Sra Hr Fmr Intl`);

/** These lead into what follows, so no sentence ends with one. */
export const LEAD_INS = setOf(`e.g eg i.e ie vs cf viz approx incl excl esp a.k.a aka w.r.t z.b d.h bzw ca vgl ggf inkl
  evtl sog p.ex et`);

/** These are abbreviations before a number or a label such as "A1", and may be words elsewhere. */
export const BEFORE_NUMBERS = setOf(`no nos nr fig figs eq eqs eqn sec sect ch chap vol vols pp art para ref refs tab
  ver rev ed ext tel op est jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri sat sun
  min max abb abs`);

/** These may end a sentence, and do so before a word that usually opens one. */
export const ABBREVIATIONS = setOf(`al inc ltd co corp bros plc jr sr st ave blvd rd dept univ assn govt esq ph.d v
  calif fla ariz colo conn mich minn okla tenn`);

/** These end a sentence before any capital, and go on before a small letter. */
export const TRAILING_ABBREVIATIONS = setOf(`etc usw misc resp oz lb lbs ft sq hr hrs mins secs yr yrs tsp tbsp pt avg
  jan feb aug sept oct nov dec`);

/** A single capital after one of these is a label and not an initial. */
export const LABELLED = setOf(`plan option appendix annex vitamin type class group section part phase step figure table
  model team grade level tier series exhibit version variant case drive press in`);

/** Words that are capitalized only because they open a sentence. */
export const OPENERS = setOf(`A An The This That These Those There Here It Its I We You He She They His Her Our Your
  Their My And But Or So Yet If When While Where What Why How Who Which Whether Although Though Because Since After
  Before As At By For From In On To With Without Of Once Until Unless During Despite However Meanwhile Instead Also Then
  Now Still Thus Therefore Otherwise Finally Later Today Each Every All Any Some Most Many Both Neither Either No Not
  None Nothing Nobody Everyone One Two Other Another Such Only Even Is Are Was Were Do Does Did Can Should Let Please
  See Use Note Run Add Set Try Make Check Read According Last Next Police Officials Authorities People Mr Mrs Ms Dr`);

/** No sentence ends with one of these, so a line that does goes on. */
export const JOINERS = setOf(`a an the and or but nor of to in on at by for from with as that than into between is are
  was were its their our your his`);

/** In German, a day's number has a dot before one of these. */
export const ORDINAL_NOUNS = setOf(`Januar Februar März April Mai Juni Juli August September Oktober November Dezember
  Jahrhundert Jahrhunderts`);

/** A hyphen after one of these, or before one of COMPOUND_SUFFIXES, belongs to the word even at a line end. */
export const COMPOUND_PREFIXES =
  setOf(`well self non long short high low full half cross open third first second two three
  four five six twenty thirty forty fifty sixty seventy eighty ninety real built follow so ill large small read user`);

export const COMPOUND_SUFFIXES = setOf(`based driven related specific friendly free level scale term time known owned
  wide only facing oriented making party source up off in on old year day like style type`);
