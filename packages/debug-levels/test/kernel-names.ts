/** Those that run only past one binding. */
export const PIECE_KERNELS = ['advanceCarry', 'findShare', 'startCarry'];

/** The primitives' other kernels, without the route that a scanning kernel's name ends with. A test finds them in the source. */
export const KERNELS =
  `buildSearchTree checkCapacity checkComparison checkTotal clear compareCounts copyRanges copyScalar
  countBins countDigits countRanks decodeRuns descendTree draw dropOrigins expand
  findCrossings findMarks findMinima findRange findRuns finishBuckets forEach markSegments mergeSegments mergeTiles
  chooseDigits clearWords estimateKeys findRanges findRepeats insertKeys mirrorKeys finishGroups numberSlots
  numberRows pairAllMatches pairFirstMatches rankMarks startTable storeKeys storeResult
  moveValues offsetDigits partition partitionThreeWay pickDigit reduceRows reduceRuns
  reduceSegments reduceTiles sampleBuckets scan scanSegments scatter schedulePasses select selectBest storeCount
  sortPass sortSegmentTiles sortShort sortTiles splitSegments storeCounts sumWeights totalBlocks writeItems writePlaces`.split(
    /\s+/,
  );
