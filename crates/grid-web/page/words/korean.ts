import type { PathsStep, SearchStep, SweepStep } from "../protocol";
import type { english } from "./english";

const figure = (count: number): string => count.toLocaleString("ko");

function ofBacktrack({ event, ghosts, tilings, choices }: SearchStep): string {
  switch (event) {
    case "wrongArea":
      return "빈칸의 수가 3의 배수가 아니므로 세 칸짜리 블록으로는 덮을 수 없습니다.";
    case "looked":
      return `여기가 첫 번째 빈칸입니다. 어떤 덮기든 이 칸에는 블록이 정확히 하나 놓이므로, 가능한 ${ghosts.length}가지를 모두 해 보면 빠뜨리지도, 두 번 세지도 않습니다.`;
    case "placed":
      return `${choices.length}번째 블록을 놓고, 남은 칸에 대해 같은 문제를 풉니다.`;
    case "tookBack":
      return "이 블록을 쓰는 덮기는 모두 세었으므로, 블록을 치우고 다음 선택으로 넘어갑니다.";
    case "found":
      return `빈칸이 없습니다. ${figure(tilings)}번째 덮기입니다. 칸의 순서가 정해져 있어서 다른 선택으로는 이 덮기가 다시 나오지 않습니다.`;
    case "finished":
      return `모든 선택을 해 보았습니다. 덮는 방법은 ${figure(tilings)}가지입니다.`;
    default:
      return "이 칸에 놓을 수 있는 블록이 없고, 블록을 더 놓아도 자리는 줄어들 뿐입니다. 그러므로 되돌아갑니다.";
  }
}

function ofWindow(step: SearchStep): string {
  switch (step.event) {
    case "looked":
      return `블록 하나는 정확히 한 창 안에 들어가므로, 지금이 아니면 놓을 수 없습니다. 이 창에서는 ${step.ghosts.length}가지로 놓을 수 있습니다.`;
    case "passed":
      return "왼쪽 위 칸은 덮을 필요가 없고 놓을 블록도 없으므로, 창을 옆으로 옮깁니다.";
    case "deadEnd":
      return "이 왼쪽 위 칸은 뒤의 어느 창에도 들어가지 않는데, 지금 덮을 블록이 없습니다. 그러므로 되돌아갑니다.";
    case "leftOpen":
      return "마지막 창까지 보았지만 가장자리에 빈칸이 남았으므로, 덮기가 아닙니다.";
    default:
      return ofBacktrack(step);
  }
}

function ofPaths({ event, sum, isBest, bestSum }: PathsStep): string {
  const verdict = isBest
    ? `합은 ${sum}, 지금까지 가장 큽니다.`
    : `합은 ${sum}, 최고 기록(${bestSum})을 넘지 못합니다.`;
  return {
    started: "어느 칸이든 테트로미노의 끝이 될 수 있으므로, 칸마다 차례로 경로를 시작합니다.",
    walked: `아직 지나지 않은 이웃 칸으로 갑니다. 이제 합은 ${sum}입니다.`,
    completed: `네 칸짜리 경로는 테트로미노입니다. ${verdict}`,
    branched: `T는 가운데 칸의 이웃이 셋이라 경로로는 그릴 수 없습니다. 그래서 두 번째 칸에서 한 번 더 뻗습니다. ${verdict}`,
    finished: bestSum
      ? `모든 테트로미노를 놓아 보았습니다. 가장 큰 합은 ${bestSum}입니다.`
      : "테트로미노를 놓을 자리가 없습니다.",
  }[event];
}

function ofSweep({ event, tilings }: SweepStep, ways: bigint, total: bigint): string {
  return {
    placed: `이 칸에 블록을 놓을 수 있습니다. 새 상태가 생기고, 이전 상태의 ${ways}가지 방법을 이어받습니다.`,
    passed: `이 칸은 이미 덮여 있으므로, 상태는 ${ways}가지 방법과 함께 그대로 넘어갑니다.`,
    merged: `덮은 칸이 똑같은 상태가 이미 있습니다. 남은 칸을 덮는 방법도 같으므로 둘을 합칩니다: ${total - ways} + ${ways} = ${total}.`,
    deadEnd: `이 칸에 놓을 블록이 없으므로, 이 상태와 그 ${ways}가지 방법을 버립니다.`,
    finished: `마지막 칸을 지났습니다. 하나씩 찾아가지 않고도 덮기 ${tilings}가지를 세었습니다.`,
  }[event];
}

export const korean: typeof english = {
  language: "ko",
  name: "한국어",
  views: { learn: "배우기", solve: "풀기", best: "최고의 자리" },
  undo: "되돌리기",
  redo: "다시",
  dark: "어둡게",
  stop: "중지",
  working: "계산 중",
  refused: "할 수 없습니다:",
  crashed: "풀이 모듈을 불러오지 못했거나 메모리가 부족합니다:",
  laterLink: "더 새로운 버전에서 만든 링크여서 열지 않았습니다.",
  tooLongForLink: "문제가 너무 길어 주소에 담을 수 없습니다. 공유하려면 파일로 저장하세요.",
  footer:
    "모든 계산은 브라우저 안에서 하며, 아무것도 밖으로 보내지 않습니다. 문제는 주소에 담깁니다.",
  commandLine: "터미널에서는",
  files: "파일",
  saveSvg: "SVG 저장",
  tileList: "블록 목록",
  turns: "블록 움직이기",
  turnsOptions: { "": "기본대로", free: "돌리고 뒤집기", rotate: "돌리기만", fixed: "그대로" },
  site: ([row = 0, column = 0, layer = 0], hasLayer = false) =>
    `${row + 1}행 ${column + 1}열${hasLayer ? ` ${layer + 1}층` : ""}`,
  learn: {
    lesson: "수업",
    titles: {
      backtrack: "1. 백트래킹",
      window: "2. 창 옮기기",
      paths: "3. 최고의 테트로미노",
      sweep: "4. 스위프",
    },
    ideas: {
      backtrack:
        "L자 블록으로 이 판을 덮는 방법은 몇 가지일까요? 언제나 첫 번째 빈칸을 가능한 모든 방법으로 덮고, 막히면 되돌아갑니다.",
      window:
        "같은 수를 다른 길로 셉니다. 2×2 창을 판 위에서 옮기며, 창마다 어떤 블록을 놓을지, 놓지 않을지 정합니다.",
      paths:
        "이어진 네 칸의 합이 가장 큰 곳은 어디일까요? 네 칸짜리 경로를 모두 걸어 보면, 하나만 빼고 모든 테트로미노가 나옵니다.",
      sweep:
        "큰 판에서는 덮기를 하나씩 셀 수 없습니다. 덮는 중인 판을 한꺼번에 들고 가면서, 덮은 칸이 같은 것끼리 합칩니다.",
    },
    code: {
      backtrack: [
        "덮기():",
        "  빈칸이 없으면: 1을 반환",
        "  칸 = 첫 번째 빈칸",
        "  칸에 놓을 수 있는 블록마다:",
        "    놓기(블록)",
        "    방법 += 덮기()",
        "    치우기(블록)",
        "  방법을 반환",
      ],
      window: [
        "옮기기(처음):",
        "  처음부터 각 창마다:",
        "    창에 놓을 수 있는 블록마다:",
        "      놓기(블록)",
        "      방법 += 옮기기(창 + 1)",
        "      치우기(블록)",
        "    왼쪽 위가 비었으면: 반환",
        "  빈칸이 없으면: 방법 += 1",
      ],
      paths: [
        "방문(칸):",
        "  경로에 칸을 더함",
        "  네 칸이면: 최고 기록을 갱신",
        "  칸의 이웃마다:",
        "    방문(이웃)",
        "  경로가 세 칸이면:",
        "    방문(두 번째 칸의 이웃)",
        "  경로에서 칸을 뺌",
      ],
      sweep: [
        "층 = {아무것도 안 덮음: 1}",
        "빈칸마다:",
        "  층의 상태, 방법마다:",
        "    상태가 칸을 덮었으면:",
        "      다음[상태] += 방법",
        "    아니면 놓을 수 있는 블록마다:",
        "      다음[상태 + 블록] += 방법",
        "  층 = 다음",
        "층[모두 덮음]을 반환",
      ],
    },
    ofBacktrack,
    ofWindow,
    ofPaths,
    ofSweep,
    method: "풀이",
    stack: "호출 스택",
    layers: "상태",
    before: "이 칸 앞",
    after: "이 칸 뒤",
    states: (count) => `상태 ${figure(count)}개`,
    ways: (count) => `${count}가지`,
    tilingsSoFar: "지금까지 찾은 덮기:",
    bestSoFar: "지금까지 가장 큰 합:",
    board: "게임판",
    grid: "격자",
    sample: "예제",
    samples: {
      "": "작은 예제",
      judge1: "채점 예제 1",
      judge2: "채점 예제 2",
      judge3: "채점 예제 3",
      own: "직접 입력",
    },
    ownBoard: "직접 입력: . 은 빈칸, # 은 막힌 칸",
    ownGrid: "직접 입력: 정수로 된 줄",
    restart: "처음으로",
    back: "뒤로",
    play: "재생",
    pause: "멈춤",
    forward: "한 단계",
    skip: { backtrack: "다음 덮기", window: "다음 덮기", paths: "다음 기록", sweep: "다음 합치기" },
    speed: "속도",
    perSecond: (steps) => `초당 ${figure(steps)}`,
    step: (number) => `${figure(number)}단계`,
    cutShort: "풀이는 더 이어지지만 수업은 여기서 끝납니다.",
  },
  solve: {
    gallery: "갤러리",
    examples: {
      pentominoes: "펜토미노",
      calendar: "달력",
      soma: "소마 큐브",
      hexiamonds: "헥시아몬드",
      tetrahexes: "테트라헥스",
      aztec: "아즈텍 다이아몬드",
      torus: "토러스",
      chessboard: "잘린 체스판",
    },
    tool: "도구",
    tools: { draw: "칸 막기", optional: "비워도 되는 칸", lay: "블록 놓기" },
    toolHints: {
      draw: "누르거나 끌어서 칸을 막고, 다시 눌러 엽니다.",
      optional: "이 칸은 덮지 않아도 됩니다.",
      lay: "블록을 고르고, 다시 누르면 돌아갑니다. 놓인 블록은 눌러서 치웁니다.",
    },
    keys: "화살표 키로 움직이고, 스페이스나 엔터로 칸을 누릅니다.",
    marks: { open: "빈칸", optional: "비워도 되는 칸", blocked: "막힌 칸" },
    board: "판",
    tiles: "블록",
    space: "칸의 모양",
    spaces: { square: "정사각형", cube: "정육면체", hex: "육각형", triangle: "삼각형" },
    size: "크기",
    wrap: "이어 붙인 변",
    wraps: {
      "": "없음",
      cylinder: "원기둥",
      torus: "토러스",
      moebius: "뫼비우스의 띠",
      klein: "클라인 병",
    },
    distinct: "돌리거나 뒤집어 같은 덮기는 하나로 세기",
    gaps: "어느 칸이든 비워도 됨",
    faultFree: "모든 격자선을 블록이 가로지름",
    drawTile: "블록 그리기",
    newTile: "새 블록",
    useOnce: "정확히 한 번 쓰기",
    addTile: "더하기",
    onlyTile: "이것만 쓰기",
    clear: "지우기",
    dropTile: (name) => `${name} 빼기`,
    solid: "입체. 끌거나 화살표 키로 돌립니다.",
    layer: (number) => `${number}층`,
    pullApart: "벌리기",
    questions: {
      count: "세기",
      list: "덮기 보기",
      random: "무작위 덮기",
      pack: "채우기",
      check: "끝낼 수 있을까?",
    },
    noQuestion: "질문을 고르세요. 판과 블록을 먼저 바꿔도 됩니다.",
    states: (count) => `상태 ${figure(count)}개`,
    counted: (_, isDistinct) => (isDistinct ? "가지 (대칭은 하나로)" : "가지"),
    listed: (number, all) => `${all ? `${all}가지 중 ` : ""}${number}번째 덮기`,
    previous: "이전",
    next: "다음",
    drawn: "모든 덮기가 똑같은 확률로 뽑힙니다.",
    packed: (value, bound) =>
      `${value}칸을 덮습니다. ${value === bound ? "더 많이 덮을 수는 없습니다." : `10초 안에는 ${bound}칸을 넘지 못한다는 것까지만 증명했습니다.`}`,
    possible: "네, 아직 끝낼 수 있습니다.",
    impossible: "끝낼 수 없습니다.",
    none: "덮을 수 없습니다.",
    colouring: "그 이유를 보여 주는 색칠",
    stopped: "중지했습니다.",
    openBoard: "판 열기",
    openTiles: "블록 열기",
    saveBoard: "판 저장",
    saveTiles: "블록 저장",
    fileHint: "판은 글자 그림, BurrTools 파일, 또는 여기서 저장한 SVG입니다.",
    needsFiles: "명령에 나오는 파일을 먼저 저장하세요.",
  },
  best: {
    idea: "블록 하나로 덮는 합이 가장 큰 곳은 어디일까요? 스프레드시트의 표를 붙여 넣거나, CSV 파일이나 ESRI 격자를 여세요.",
    grid: "격자",
    paste: "수로 된 줄. # 이나 NA 는 없는 칸",
    tooLong: "격자가 너무 길어 여기에 보이지 않습니다. 다른 격자를 붙여 넣으면 바뀝니다",
    open: "격자 열기",
    save: "격자 저장",
    reading: "읽는 방법",
    header: "첫 줄은 열 이름",
    rowLabels: "첫 열은 행 이름",
    digits: "글자 하나가 한 칸",
    plain: "모든 항목이 값",
    noData: "자료 없음을 뜻하는 값 ('' 는 빈 칸)",
    top: "순위 개수",
    min: "가장 작은 합 찾기",
    disjoint: "더 좋은 자리와 겹치지 않게",
    heatMap: "격자의 히트맵과 순위에 든 자리",
    closeUp: "고른 자리 주변의 칸",
    ranking: "순위",
    needsFile: "격자를 먼저 저장하세요.",
  },
};
