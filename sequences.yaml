# The 100 targets of the Object Tracking Benchmark. The sequences and their labels are the work of
# Yi Wu, Jongwoo Lim and Ming-Hsuan Yang (CVPR 2013, TPAMI 2015) and of the authors they credit.
#
#   folder, truth    where the target lies in the official layout
#   truth_sha256     how the checksum of the official truth's values begins; for Tiger1, also cut to frame 6
#   frames           image numbers of the first and last row of the ground truth
#   sets             otb2013 (51 targets), tb50, tb100
#   attributes       as on the benchmark's 2015 website
#   attributes_2013  as in the 2013 toolkit, which the 2013 figures use
#   curve_index      position in the 2013 toolkit's saved curves, from 1
#   tre_omit         spans of image numbers, inclusive, where no run may start
#   tre_starts       the official TRE starts, for targets whose omitted spans are not known
#   last_frame_2015  the frame at which the official runs of 2015 stop early
#   unlabelled_tail  the download has more images after the last row

# The targets of `make regress`; docs/regression.md says how they were chosen.
ci_subset: [Couple, Subway]

targets:
  Basketball:
    folder: Basketball
    truth: groundtruth_rect.txt
    truth_sha256: ["d150dab3f9ff"]
    frames: [1, 725]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, OCC, DEF, OPR, BC]
    attributes_2013: [IV, OCC, DEF, OPR, BC]
    curve_index: 47
    tre_omit: [[8, 27], [619, 628], [639, 659]]
  Biker:
    folder: Biker
    truth: groundtruth_rect.txt
    truth_sha256: ["de5f0d7de363"]
    frames: [1, 142]
    sets: [tb50, tb100]
    attributes: [SV, OCC, MB, FM, OPR, OV, LR]
    tre_starts: [1, 7, 13, 19, 25, 31, 37, 43, 49, 55, 61, 67, 81, 87, 93, 99, 105, 111, 117, 123]
  Bird1:
    folder: Bird1
    truth: groundtruth_rect.txt
    truth_sha256: ["8b98bddd3e6a"]
    frames: [1, 408]
    sets: [tb50, tb100]
    attributes: [DEF, FM, OV]
    tre_starts: [1, 18, 35, 52, 69, 86, 103, 184, 201, 218, 236, 253, 270, 287, 304, 321, 338, 355, 372, 389]
  Bird2:
    folder: Bird2
    truth: groundtruth_rect.txt
    truth_sha256: ["6068217c7be3"]
    frames: [1, 99]
    sets: [tb100]
    attributes: [OCC, DEF, FM, IPR, OPR]
    tre_starts: [1, 4, 8, 22, 26, 30, 33, 37, 41, 44, 48, 51, 55, 59, 62, 66, 70, 73, 77, 80]
  BlurBody:
    folder: BlurBody
    truth: groundtruth_rect.txt
    truth_sha256: ["85c0968c611f"]
    frames: [1, 334]
    sets: [tb50, tb100]
    attributes: [SV, DEF, MB, FM, IPR]
  BlurCar1:
    folder: BlurCar1
    truth: groundtruth_rect.txt
    truth_sha256: ["fb127ad6b613"]
    frames: [247, 988]
    sets: [tb100]
    attributes: [MB, FM]
  BlurCar2:
    folder: BlurCar2
    truth: groundtruth_rect.txt
    truth_sha256: ["ba4d31cee3e9"]
    frames: [1, 585]
    sets: [tb50, tb100]
    attributes: [SV, MB, FM]
  BlurCar3:
    folder: BlurCar3
    truth: groundtruth_rect.txt
    truth_sha256: ["b9e6078ac77d"]
    frames: [3, 359]
    sets: [tb100]
    attributes: [MB, FM]
  BlurCar4:
    folder: BlurCar4
    truth: groundtruth_rect.txt
    truth_sha256: ["df6736e90b1a"]
    frames: [18, 397]
    sets: [tb100]
    attributes: [MB, FM]
  BlurFace:
    folder: BlurFace
    truth: groundtruth_rect.txt
    truth_sha256: ["0b36edcebee5"]
    frames: [1, 493]
    sets: [tb50, tb100]
    attributes: [MB, FM, IPR]
  BlurOwl:
    folder: BlurOwl
    truth: groundtruth_rect.txt
    truth_sha256: ["135da6f6ac9d"]
    frames: [1, 631]
    sets: [tb50, tb100]
    attributes: [SV, MB, FM, IPR]
  Board:
    folder: Board
    truth: groundtruth_rect.txt
    truth_sha256: ["bdd95e0347f0"]
    frames: [1, 698]
    sets: [tb100]
    attributes: [SV, MB, FM, OPR, OV, BC]
    tre_starts: [1, 34, 67, 100, 183, 216, 249, 282, 315, 348, 382, 415, 448, 481, 514, 547, 580, 613, 646, 679]
  Bolt:
    folder: Bolt
    truth: groundtruth_rect.txt
    truth_sha256: ["6b3c7897833e"]
    frames: [1, 350]
    sets: [otb2013, tb50, tb100]
    attributes: [OCC, DEF, IPR, OPR]
    attributes_2013: [OCC, DEF, IPR, OPR]
    curve_index: 18
  Bolt2:
    folder: Bolt2
    truth: groundtruth_rect.txt
    truth_sha256: ["1e002bdc21e9"]
    frames: [1, 293]
    sets: [tb100]
    attributes: [DEF, BC]
  Box:
    folder: Box
    truth: groundtruth_rect.txt
    truth_sha256: ["0aee6791201f"]
    frames: [1, 1161]
    sets: [tb50, tb100]
    attributes: [IV, SV, OCC, MB, IPR, OPR, OV, BC, LR]
    tre_starts: [1, 55, 109, 163, 217, 271, 382, 436, 539, 602, 656, 710, 764, 818, 872, 926, 980, 1034, 1088, 1142]
  Boy:
    folder: Boy
    truth: groundtruth_rect.txt
    truth_sha256: ["5bf6959e92a3"]
    frames: [1, 602]
    sets: [otb2013, tb100]
    attributes: [SV, MB, FM, IPR, OPR]
    attributes_2013: [SV, MB, FM, IPR, OPR]
    curve_index: 19
  Car1:
    folder: Car1
    truth: groundtruth_rect.txt
    truth_sha256: ["e29f4dc34f4f"]
    frames: [1, 1020]
    sets: [tb50, tb100]
    attributes: [IV, SV, MB, FM, BC, LR]
  Car2:
    folder: Car2
    truth: groundtruth_rect.txt
    truth_sha256: ["7d99bbe78b03"]
    frames: [1, 913]
    sets: [tb100]
    attributes: [IV, SV, MB, FM, BC]
  Car24:
    folder: Car24
    truth: groundtruth_rect.txt
    truth_sha256: ["0b58b4c5370f"]
    frames: [1, 3059]
    sets: [tb100]
    attributes: [IV, SV, BC]
  Car4:
    folder: Car4
    truth: groundtruth_rect.txt
    truth_sha256: ["3e169c72ecb7"]
    frames: [1, 659]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, SV]
    attributes_2013: [IV, SV]
    curve_index: 2
  CarDark:
    folder: CarDark
    truth: groundtruth_rect.txt
    truth_sha256: ["67708abc7af8"]
    frames: [1, 393]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, BC]
    attributes_2013: [IV, BC]
    curve_index: 1
  CarScale:
    folder: CarScale
    truth: groundtruth_rect.txt
    truth_sha256: ["0e718bbd70af"]
    frames: [1, 252]
    sets: [otb2013, tb50, tb100]
    attributes: [SV, OCC, FM, IPR, OPR]
    attributes_2013: [SV, OCC, FM, IPR, OPR]
    curve_index: 36
    tre_omit: [[155, 177], [202, 225]]
  ClifBar:
    folder: ClifBar
    truth: groundtruth_rect.txt
    truth_sha256: ["972c8899e347"]
    frames: [1, 472]
    sets: [tb50, tb100]
    attributes: [SV, OCC, MB, FM, IPR, OV, BC]
    tre_starts: [1, 16, 32, 48, 64, 80, 103, 119, 135, 151, 167, 183, 199, 215, 231, 247, 263, 279, 295, 310]
    last_frame_2015: 329
  Coke:
    folder: Coke
    truth: groundtruth_rect.txt
    truth_sha256: ["10af3090ee04"]
    frames: [1, 291]
    sets: [otb2013, tb100]
    attributes: [IV, OCC, FM, IPR, OPR, BC]
    attributes_2013: [IV, OCC, FM, IPR, OPR]
    curve_index: 17
    tre_omit: [[7, 44], [71, 78], [162, 167], [183, 192], [197, 201], [219, 227], [250, 275]]
  Couple:
    folder: Couple
    truth: groundtruth_rect.txt
    truth_sha256: ["f8fca1285b8d"]
    frames: [1, 140]
    sets: [otb2013, tb50, tb100]
    attributes: [SV, DEF, FM, OPR, BC]
    attributes_2013: [SV, DEF, FM, OPR, BC]
    curve_index: 22
  Coupon:
    folder: Coupon
    truth: groundtruth_rect.txt
    truth_sha256: ["3af68feb2705"]
    frames: [1, 327]
    sets: [tb100]
    attributes: [OCC, BC]
  Crossing:
    folder: Crossing
    truth: groundtruth_rect.txt
    truth_sha256: ["ddb6f1095268"]
    frames: [1, 120]
    sets: [otb2013, tb100]
    attributes: [SV, DEF, FM, OPR, BC]
    attributes_2013: [SV, DEF, BC]
    curve_index: 21
  Crowds:
    folder: Crowds
    truth: groundtruth_rect.txt
    truth_sha256: ["3d16af7f80bc"]
    frames: [1, 347]
    sets: [tb50, tb100]
    attributes: [IV, DEF, BC]
  Dancer:
    folder: Dancer
    truth: groundtruth_rect.txt
    truth_sha256: ["f78474bdce23"]
    frames: [1, 225]
    sets: [tb100]
    attributes: [SV, DEF, IPR, OPR]
  Dancer2:
    folder: Dancer2
    truth: groundtruth_rect.txt
    truth_sha256: ["b9f6daaca33e"]
    frames: [1, 150]
    sets: [tb100]
    attributes: [DEF]
  David:
    folder: David
    truth: groundtruth_rect.txt
    truth_sha256: ["e2da59c7175c"]
    frames: [300, 770]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, SV, OCC, DEF, MB, IPR, OPR]
    attributes_2013: [IV, SV, OCC, DEF, MB, IPR, OPR]
    curve_index: 3
  David2:
    folder: David2
    truth: groundtruth_rect.txt
    truth_sha256: ["54f37ad74267"]
    frames: [1, 537]
    sets: [otb2013, tb100]
    attributes: [IPR, OPR]
    attributes_2013: [IPR, OPR]
    curve_index: 4
  David3:
    folder: David3
    truth: groundtruth_rect.txt
    truth_sha256: ["9c1b406acae5"]
    frames: [1, 252]
    sets: [otb2013, tb100]
    attributes: [OCC, DEF, OPR, BC]
    attributes_2013: [OCC, DEF, OPR, BC]
    curve_index: 34
    tre_omit: [[22, 31], [78, 91], [179, 193], [236, 244]]
  Deer:
    folder: Deer
    truth: groundtruth_rect.txt
    truth_sha256: ["5ebd97c98050"]
    frames: [1, 71]
    sets: [otb2013, tb50, tb100]
    attributes: [MB, FM, IPR, BC, LR]
    attributes_2013: [MB, FM, IPR, BC, LR]
    curve_index: 12
  Diving:
    folder: Diving
    truth: groundtruth_rect.txt
    truth_sha256: ["0490f24e8c5b"]
    unlabelled_tail: true
    frames: [1, 215]
    sets: [tb50, tb100]
    attributes: [SV, DEF, IPR]
  Dog:
    folder: Dog
    truth: groundtruth_rect.txt
    truth_sha256: ["c0a29187c0e1"]
    frames: [1, 127]
    sets: [tb100]
    attributes: [SV, DEF, OPR]
  Dog1:
    folder: Dog1
    truth: groundtruth_rect.txt
    truth_sha256: ["8206992b4e79"]
    frames: [1, 1350]
    sets: [otb2013, tb100]
    attributes: [SV, IPR, OPR]
    attributes_2013: [SV, IPR, OPR]
    curve_index: 38
  Doll:
    folder: Doll
    truth: groundtruth_rect.txt
    truth_sha256: ["3b7664a7b135"]
    frames: [1, 3872]
    sets: [otb2013, tb100]
    attributes: [IV, SV, OCC, IPR, OPR]
    attributes_2013: [IV, SV, OCC, IPR, OPR]
    curve_index: 26
    tre_omit: [[2552, 2573], [2632, 2643], [3714, 3771]]
  DragonBaby:
    folder: DragonBaby
    truth: groundtruth_rect.txt
    truth_sha256: ["0fe3681f2cfc"]
    frames: [1, 113]
    sets: [tb50, tb100]
    attributes: [SV, OCC, MB, FM, IPR, OPR, OV]
    tre_starts: [1, 4, 8, 12, 16, 20, 24, 27, 31, 35, 39, 47, 56, 59, 63, 67, 80, 84, 88, 91]
  Dudek:
    folder: Dudek
    truth: groundtruth_rect.txt
    truth_sha256: ["a298e424a6ae"]
    frames: [1, 1145]
    sets: [otb2013, tb50, tb100]
    attributes: [SV, OCC, DEF, FM, IPR, OPR, OV, BC]
    attributes_2013: [SV, OCC, DEF, FM, IPR, OPR, OV, BC]
    curve_index: 20
    tre_omit: [[204, 218], [357, 372], [971, 988], [1090, 1116]]
  FaceOcc1:
    folder: FaceOcc1
    truth: groundtruth_rect.txt
    truth_sha256: ["75bf13b2c7b3"]
    frames: [1, 892]
    sets: [otb2013, tb100]
    attributes: [OCC]
    attributes_2013: [OCC]
    curve_index: 45
    tre_omit: [[23, 75], [81, 148], [168, 239], [272, 325], [349, 411], [437, 593], [613, 783], [814, 892]]
  FaceOcc2:
    folder: FaceOcc2
    truth: groundtruth_rect.txt
    truth_sha256: ["a6dd2d7b339b"]
    frames: [1, 812]
    sets: [otb2013, tb100]
    attributes: [IV, OCC, IPR, OPR]
    attributes_2013: [IV, OCC, IPR, OPR]
    curve_index: 46
    tre_omit: [[79, 90], [128, 185], [247, 278], [391, 520], [681, 740]]
  Fish:
    folder: Fish
    truth: groundtruth_rect.txt
    truth_sha256: ["f88444560902"]
    frames: [1, 476]
    sets: [otb2013, tb100]
    attributes: [IV]
    attributes_2013: [IV]
    curve_index: 7
  FleetFace:
    folder: FleetFace
    truth: groundtruth_rect.txt
    truth_sha256: ["f058a327d25e"]
    frames: [1, 707]
    sets: [otb2013, tb100]
    attributes: [SV, DEF, MB, FM, IPR, OPR]
    attributes_2013: [SV, DEF, MB, FM, IPR, OPR]
    curve_index: 30
  Football:
    folder: Football
    truth: groundtruth_rect.txt
    truth_sha256: ["5e4135b74894"]
    frames: [1, 362]
    sets: [otb2013, tb50, tb100]
    attributes: [OCC, IPR, OPR, BC]
    attributes_2013: [OCC, IPR, OPR, BC]
    curve_index: 48
    tre_omit: [[58, 65], [76, 84], [279, 305], [319, 362]]
  Football1:
    folder: Football1
    truth: groundtruth_rect.txt
    truth_sha256: ["8176ef7a153f"]
    unlabelled_tail: true
    frames: [1, 74]
    sets: [otb2013, tb100]
    attributes: [IPR, OPR, BC]
    attributes_2013: [IPR, OPR, BC]
    curve_index: 23
  Freeman1:
    folder: Freeman1
    truth: groundtruth_rect.txt
    truth_sha256: ["1e53bcef0784"]
    frames: [1, 326]
    sets: [otb2013, tb100]
    attributes: [SV, IPR, OPR]
    attributes_2013: [SV, IPR, OPR]
    curve_index: 31
  Freeman3:
    folder: Freeman3
    truth: groundtruth_rect.txt
    truth_sha256: ["92ed07c53c55"]
    unlabelled_tail: true
    frames: [1, 460]
    sets: [otb2013, tb100]
    attributes: [SV, IPR, OPR]
    attributes_2013: [SV, IPR, OPR]
    curve_index: 32
  Freeman4:
    folder: Freeman4
    truth: groundtruth_rect.txt
    truth_sha256: ["607de2506187"]
    unlabelled_tail: true
    frames: [1, 283]
    sets: [otb2013, tb50, tb100]
    attributes: [SV, OCC, IPR, OPR]
    attributes_2013: [SV, OCC, IPR, OPR]
    curve_index: 33
    tre_omit: [[7, 8], [16, 17], [25, 26], [34, 38], [42, 51], [61, 74], [81, 82], [102, 103], [116, 117], [126, 130], [142, 148], [156, 168], [181, 181], [184, 188], [205, 207], [239, 256], [268, 297]]
  Girl:
    folder: Girl
    truth: groundtruth_rect.txt
    truth_sha256: ["60dfc39375e0"]
    frames: [1, 500]
    sets: [otb2013, tb50, tb100]
    attributes: [SV, OCC, IPR, OPR]
    attributes_2013: [SV, OCC, IPR, OPR]
    curve_index: 27
    tre_omit: [[421, 443], [451, 469]]
  Girl2:
    folder: Girl2
    truth: groundtruth_rect.txt
    truth_sha256: ["0f742d2417fd"]
    frames: [1, 1500]
    sets: [tb100]
    attributes: [SV, OCC, DEF, MB, OPR]
    tre_starts: [1, 69, 170, 239, 308, 377, 446, 514, 583, 652, 721, 790, 859, 927, 996, 1065, 1134, 1203, 1272, 1340]
  Gym:
    folder: Gym
    truth: groundtruth_rect.txt
    truth_sha256: ["92810cd72117"]
    frames: [1, 767]
    sets: [tb100]
    attributes: [SV, DEF, IPR, OPR]
  Human2:
    folder: Human2
    truth: groundtruth_rect.txt
    truth_sha256: ["cd73e254b1f6"]
    frames: [1, 1128]
    sets: [tb100]
    attributes: [IV, SV, MB, OPR]
    tre_starts: [1, 43, 85, 141, 288, 422, 464, 507, 549, 591, 730, 772, 814, 857, 899, 941, 983, 1025, 1067, 1109]
  Human3:
    folder: Human3
    truth: groundtruth_rect.txt
    truth_sha256: ["8ccf0745e58a"]
    frames: [1, 1698]
    sets: [tb50, tb100]
    attributes: [SV, OCC, DEF, OPR, BC]
    tre_starts: [1, 154, 236, 318, 400, 482, 564, 646, 728, 810, 893, 975, 1057, 1139, 1221, 1351, 1433, 1515, 1597, 1679]
  Human4-2:
    folder: Human4
    truth: groundtruth_rect.2.txt
    truth_sha256: ["892b5113b5f9"]
    frames: [1, 667]
    sets: [tb50, tb100]
    attributes: [IV, SV, OCC, DEF]
    tre_starts: [1, 23, 46, 68, 91, 114, 151, 174, 197, 219, 242, 264, 287, 310, 367, 390, 427, 469, 492, 514]
  Human5:
    folder: Human5
    truth: groundtruth_rect.txt
    truth_sha256: ["73153fb00c2b"]
    frames: [1, 713]
    sets: [tb100]
    attributes: [SV, OCC, DEF]
    tre_starts: [1, 37, 73, 110, 146, 183, 219, 255, 292, 328, 365, 401, 438, 474, 510, 547, 583, 620, 656, 692]
  Human6:
    folder: Human6
    truth: groundtruth_rect.txt
    truth_sha256: ["28de0ab76fca"]
    frames: [1, 792]
    sets: [tb50, tb100]
    attributes: [SV, OCC, DEF, FM, OPR, OV]
    tre_starts: [1, 38, 75, 112, 149, 187, 224, 261, 298, 335, 413, 465, 502, 539, 587, 625, 662, 699, 736, 773]
  Human7:
    folder: Human7
    truth: groundtruth_rect.txt
    truth_sha256: ["cd1cd208e340"]
    frames: [1, 250]
    sets: [tb100]
    attributes: [IV, SV, OCC, DEF, MB, FM]
  Human8:
    folder: Human8
    truth: groundtruth_rect.txt
    truth_sha256: ["70c53ec8fcb9"]
    frames: [1, 128]
    sets: [tb100]
    attributes: [IV, SV, DEF]
  Human9:
    folder: Human9
    truth: groundtruth_rect.txt
    truth_sha256: ["03251afc88dd"]
    frames: [1, 305]
    sets: [tb50, tb100]
    attributes: [IV, SV, DEF, MB, FM]
  Ironman:
    folder: Ironman
    truth: groundtruth_rect.txt
    truth_sha256: ["ca5e6e34460d"]
    frames: [1, 166]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, SV, OCC, MB, FM, IPR, OPR, OV, BC, LR]
    attributes_2013: [IV, SV, OCC, MB, FM, IPR, OPR, OV, BC, LR]
    curve_index: 11
    tre_omit: [[102, 114], [144, 145], [156, 164]]
  Jogging-1:
    folder: Jogging
    truth: groundtruth_rect.1.txt
    truth_sha256: ["afeff375efb9"]
    frames: [1, 307]
    sets: [otb2013, tb100]
    attributes: [OCC, DEF, OPR]
    attributes_2013: [OCC, DEF, OPR]
    curve_index: 24
    tre_omit: [[61, 83]]
  Jogging-2:
    folder: Jogging
    truth: groundtruth_rect.2.txt
    truth_sha256: ["048805a834d4"]
    frames: [1, 307]
    sets: [otb2013, tb100]
    attributes: [OCC, DEF, OPR]
    attributes_2013: [OCC, DEF, OPR]
    curve_index: 25
    tre_omit: [[40, 63]]
  Jump:
    folder: Jump
    truth: groundtruth_rect.txt
    truth_sha256: ["7f17dad0a7a1"]
    frames: [1, 122]
    sets: [tb50, tb100]
    attributes: [SV, OCC, DEF, MB, FM, IPR, OPR]
    tre_starts: [1, 5, 10, 15, 19, 24, 29, 34, 38, 43, 48, 53, 57, 62, 67, 85, 89, 94, 99, 103]
  Jumping:
    folder: Jumping
    truth: groundtruth_rect.txt
    truth_sha256: ["970f51b084d2"]
    frames: [1, 313]
    sets: [otb2013, tb50, tb100]
    attributes: [MB, FM]
    attributes_2013: [MB, FM]
    curve_index: 35
  KiteSurf:
    folder: KiteSurf
    truth: groundtruth_rect.txt
    truth_sha256: ["c8cf077e8ee4"]
    frames: [1, 84]
    sets: [tb100]
    attributes: [IV, OCC, IPR, OPR]
    tre_starts: [1, 4, 7, 10, 13, 16, 19, 22, 25, 28, 31, 42, 45, 48, 51, 54, 57, 60, 63, 65]
  Lemming:
    folder: Lemming
    truth: groundtruth_rect.txt
    truth_sha256: ["cf700b24ae62"]
    frames: [1, 1336]
    sets: [otb2013, tb100]
    attributes: [IV, SV, OCC, FM, OPR, OV]
    attributes_2013: [IV, SV, OCC, FM, OPR, OV]
    curve_index: 42
    tre_omit: [[299, 379], [427, 460], [552, 560]]
  Liquor:
    folder: Liquor
    truth: groundtruth_rect.txt
    truth_sha256: ["7ace4de03536"]
    frames: [1, 1741]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, SV, OCC, MB, FM, OPR, OV, BC]
    attributes_2013: [IV, SV, OCC, MB, FM, OPR, OV, BC]
    curve_index: 43
    tre_omit: [[383, 410], [502, 510], [604, 608], [723, 735], [768, 779], [1181, 1187], [1236, 1238], [1286, 1289], [1318, 1321], [1351, 1358], [1502, 1507], [1515, 1521], [1606, 1609]]
  Man:
    folder: Man
    truth: groundtruth_rect.txt
    truth_sha256: ["5359f5e5cc14"]
    frames: [1, 134]
    sets: [tb100]
    attributes: [IV]
  Matrix:
    folder: Matrix
    truth: groundtruth_rect.txt
    truth_sha256: ["6c38cd420862"]
    frames: [1, 100]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, SV, OCC, FM, IPR, OPR, BC]
    attributes_2013: [IV, SV, OCC, FM, IPR, OPR, BC]
    curve_index: 10
    tre_omit: [[36, 40]]
  Mhyang:
    folder: Mhyang
    truth: groundtruth_rect.txt
    truth_sha256: ["70a60562bc69"]
    frames: [1, 1490]
    sets: [otb2013, tb100]
    attributes: [IV, DEF, OPR, BC]
    attributes_2013: [IV, DEF, OPR, BC]
    curve_index: 8
  MotorRolling:
    folder: MotorRolling
    truth: groundtruth_rect.txt
    truth_sha256: ["379fa3061553"]
    frames: [1, 164]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, SV, MB, FM, IPR, BC, LR]
    attributes_2013: [IV, SV, MB, FM, IPR, BC, LR]
    curve_index: 40
  MountainBike:
    folder: MountainBike
    truth: groundtruth_rect.txt
    truth_sha256: ["8fc9a9a9eede"]
    frames: [1, 228]
    sets: [otb2013, tb100]
    attributes: [IPR, OPR, BC]
    attributes_2013: [IPR, OPR, BC]
    curve_index: 41
  Panda:
    folder: Panda
    truth: groundtruth_rect.txt
    truth_sha256: ["edc211a77333"]
    frames: [1, 1000]
    sets: [tb50, tb100]
    attributes: [SV, OCC, DEF, IPR, OPR, OV, LR]
  RedTeam:
    folder: RedTeam
    truth: groundtruth_rect.txt
    truth_sha256: ["66e7bf2f912e"]
    frames: [1, 1918]
    sets: [tb50, tb100]
    attributes: [SV, OCC, IPR, OPR, LR]
    tre_omit: [[1521, 1527]]
  Rubik:
    folder: Rubik
    truth: groundtruth_rect.txt
    truth_sha256: ["ea5f0871ee83"]
    frames: [1, 1997]
    sets: [tb100]
    attributes: [SV, OCC, IPR, OPR]
  Shaking:
    folder: Shaking
    truth: groundtruth_rect.txt
    truth_sha256: ["f25e82a1b701"]
    frames: [1, 365]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, SV, IPR, OPR, BC]
    attributes_2013: [IV, SV, IPR, OPR, BC]
    curve_index: 14
  Singer1:
    folder: Singer1
    truth: groundtruth_rect.txt
    truth_sha256: ["aeea9b08d5b5"]
    frames: [1, 351]
    sets: [otb2013, tb100]
    attributes: [IV, SV, OCC, OPR]
    attributes_2013: [IV, SV, OCC, OPR]
    curve_index: 15
  Singer2:
    folder: Singer2
    truth: groundtruth_rect.txt
    truth_sha256: ["6a837270717a"]
    frames: [1, 366]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, DEF, IPR, OPR, BC]
    attributes_2013: [IV, DEF, IPR, OPR, BC]
    curve_index: 16
  Skater:
    folder: Skater
    truth: groundtruth_rect.txt
    truth_sha256: ["7fced2cfb255"]
    frames: [1, 160]
    sets: [tb100]
    attributes: [SV, DEF, IPR, OPR]
  Skater2:
    folder: Skater2
    truth: groundtruth_rect.txt
    truth_sha256: ["17911ca2b40b"]
    frames: [1, 435]
    sets: [tb100]
    attributes: [SV, DEF, FM, IPR, OPR]
  Skating1:
    folder: Skating1
    truth: groundtruth_rect.txt
    truth_sha256: ["219fb019bc2d"]
    frames: [1, 400]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, SV, OCC, DEF, OPR, BC]
    attributes_2013: [IV, SV, OCC, DEF, OPR, BC]
    curve_index: 13
    tre_omit: [[154, 189]]
  Skating2-1:
    folder: Skating2
    truth: groundtruth_rect.1.txt
    truth_sha256: ["c7abf2862c9c"]
    frames: [1, 473]
    sets: [tb50, tb100]
    attributes: [SV, OCC, DEF, FM, OPR]
    tre_starts: [1, 19, 37, 56, 126, 145, 163, 181, 200, 218, 237, 255, 274, 292, 347, 381, 399, 418, 436, 454]
  Skating2-2:
    folder: Skating2
    truth: groundtruth_rect.2.txt
    truth_sha256: ["6ba365a635e1"]
    frames: [1, 473]
    sets: [tb50, tb100]
    attributes: [SV, OCC, DEF, FM, OPR]
    tre_starts: [1, 60, 74, 88, 102, 116, 130, 203, 217, 231, 245, 277, 303, 316, 372, 399, 413, 427, 441, 454]
  Skiing:
    folder: Skiing
    truth: groundtruth_rect.txt
    truth_sha256: ["674d4afd8fde"]
    frames: [1, 81]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, SV, DEF, IPR, OPR]
    attributes_2013: [IV, SV, DEF, IPR, OPR]
    curve_index: 37
  Soccer:
    folder: Soccer
    truth: groundtruth_rect.txt
    truth_sha256: ["f319202d0dcb"]
    frames: [1, 392]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, SV, OCC, MB, FM, IPR, OPR, BC]
    attributes_2013: [IV, SV, OCC, MB, FM, IPR, OPR, BC]
    curve_index: 9
    tre_omit: [[93, 231], [350, 392]]
  Subway:
    folder: Subway
    truth: groundtruth_rect.txt
    truth_sha256: ["94168a68e601"]
    frames: [1, 175]
    sets: [otb2013, tb100]
    attributes: [OCC, DEF, BC]
    attributes_2013: [OCC, DEF, BC]
    curve_index: 49
    tre_omit: [[37, 45], [52, 59], [92, 101]]
  Surfer:
    folder: Surfer
    truth: groundtruth_rect.txt
    truth_sha256: ["4f00a389fe95"]
    frames: [1, 376]
    sets: [tb50, tb100]
    attributes: [SV, FM, IPR, OPR, LR]
  Suv:
    folder: Suv
    truth: groundtruth_rect.txt
    truth_sha256: ["70589c139468"]
    frames: [1, 945]
    sets: [otb2013, tb100]
    attributes: [OCC, IPR, OV]
    attributes_2013: [OCC, IPR, OV]
    curve_index: 39
    tre_omit: [[28, 58], [189, 241], [506, 572], [669, 693], [768, 792]]
  Sylvester:
    folder: Sylvester
    truth: groundtruth_rect.txt
    truth_sha256: ["857a8ed3e099"]
    frames: [1, 1345]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, IPR, OPR]
    attributes_2013: [IV, IPR, OPR]
    curve_index: 5
  Tiger1:
    folder: Tiger1
    truth: groundtruth_rect.txt
    truth_sha256: ["01410aa7bd9b", "133804466d98"]
    frames: [1, 354]
    sets: [otb2013, tb100]
    attributes: [IV, OCC, DEF, MB, FM, IPR, OPR]
    attributes_2013: [IV, OCC, DEF, MB, FM, IPR, OPR]
    curve_index: 50
    tre_omit: [[1, 5], [9, 15], [18, 29], [40, 46], [56, 66], [100, 113], [119, 128], [134, 155], [167, 186], [203, 218], [226, 241], [248, 255], [288, 314], [318, 322], [332, 354]]
  Tiger2:
    folder: Tiger2
    truth: groundtruth_rect.txt
    truth_sha256: ["af548c9ac024"]
    frames: [1, 365]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, OCC, DEF, MB, FM, IPR, OPR, OV]
    attributes_2013: [IV, OCC, DEF, MB, FM, IPR, OPR, OV]
    curve_index: 51
    tre_omit: [[72, 76], [80, 118], [124, 153], [165, 190], [196, 203], [207, 225], [233, 276], [285, 321], [325, 340], [346, 365]]
  Toy:
    folder: Toy
    truth: groundtruth_rect.txt
    truth_sha256: ["f45a9364b49d"]
    frames: [1, 271]
    sets: [tb100]
    attributes: [SV, FM, IPR, OPR]
  Trans:
    folder: Trans
    truth: groundtruth_rect.txt
    truth_sha256: ["a0123a0ee136"]
    frames: [1, 124]
    sets: [tb100]
    attributes: [IV, SV, OCC, DEF]
  Trellis:
    folder: Trellis
    truth: groundtruth_rect.txt
    truth_sha256: ["f97ff09cebb8"]
    frames: [1, 569]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, SV, IPR, OPR, BC]
    attributes_2013: [IV, SV, IPR, OPR, BC]
    curve_index: 6
  Twinnings:
    folder: Twinnings
    truth: groundtruth_rect.txt
    truth_sha256: ["c1b5a5a53de2"]
    frames: [1, 472]
    sets: [tb100]
    attributes: [SV, OPR]
  Vase:
    folder: Vase
    truth: groundtruth_rect.txt
    truth_sha256: ["7d514061c979"]
    frames: [1, 271]
    sets: [tb100]
    attributes: [SV, FM, IPR]
  Walking:
    folder: Walking
    truth: groundtruth_rect.txt
    truth_sha256: ["fcd65b595de7"]
    frames: [1, 412]
    sets: [otb2013, tb50, tb100]
    attributes: [SV, OCC, DEF]
    attributes_2013: [SV, OCC, DEF]
    curve_index: 29
    tre_omit: [[81, 94]]
  Walking2:
    folder: Walking2
    truth: groundtruth_rect.txt
    truth_sha256: ["4c8aed84b778"]
    frames: [1, 500]
    sets: [otb2013, tb50, tb100]
    attributes: [SV, OCC, LR]
    attributes_2013: [SV, OCC, LR]
    curve_index: 28
    tre_omit: [[188, 233], [370, 378]]
  Woman:
    folder: Woman
    truth: groundtruth_rect.txt
    truth_sha256: ["28139e32b9d7"]
    frames: [1, 597]
    sets: [otb2013, tb50, tb100]
    attributes: [IV, SV, OCC, DEF, MB, FM, OPR]
    attributes_2013: [IV, SV, OCC, DEF, MB, FM, OPR]
    curve_index: 44
    tre_omit: [[106, 172], [189, 247], [262, 334], [356, 413], [457, 525], [544, 597]]
